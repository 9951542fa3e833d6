import type { Position } from "../../catalog/definitions.ts";
import type { Place } from "../../engine/records.ts";
import type { InventoryType } from "../../server/inspection/calls.ts";

export const TYPE_NAMES: Readonly<Record<InventoryType, string>> = {
  player: "Player",
  inbox: "Inbox",
  shared: "Shared",
  chest: "Chest",
  other: "Other",
  ground: "Ground",
  marker: "Seed mark",
};

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export function number(value: number): string {
  return numbers.format(value);
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function weight(grams: number, max: number | null = null): string {
  const text = grams < 1000 ? `${number(grams)} g` : `${number(grams / 1000)} kg`;
  return max === null ? text : `${text} of ${weight(max)}`;
}

export function position({ x, y, z }: Position): string {
  return [x, y, ...(z ? [z] : [])].map((value) => Number(value.toFixed(2))).join(", ");
}

export function placeText({ container, x, y, rot, slot }: Place): string {
  if (slot !== undefined) return `${container}, ${typeof slot === "number" ? `slot ${slot}` : slot}`;
  return `${container} at ${x},${y}${rot ? `, turned ${rot}°` : ""}`;
}

export function ago(at: number): string {
  const seconds = Math.max(0, Math.floor((Date.now() - at) / 1000));
  if (seconds < 120) return `${seconds} s ago`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min ago` : `${number(Math.floor(seconds / 3600))} h ago`;
}

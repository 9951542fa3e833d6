import type { Turning } from "../containers/container.ts";
import type { ItemNode } from "../nodes.ts";

export interface Packing {
  readonly compare: (a: ItemNode, b: ItemNode) => number;
  readonly turning: Turning;
}

export function areaOf({ traits: { size } }: ItemNode): number {
  return size.shape ? size.shape.join("").replaceAll(".", "").length : size.w * size.h;
}

function longSide({ traits: { size } }: ItemNode): number {
  return Math.max(size.w, size.h);
}

function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** Groups by kind, full stacks first. It does not look at places, so sorting twice changes nothing. */
export function byKind(a: ItemNode, b: ItemNode): number {
  return (
    compareText(a.traits.sortKey, b.traits.sortKey) ||
    b.record.quantity - a.record.quantity ||
    compareText(a.record.id, b.record.id)
  );
}

/** Puts stacks that can merge next to each other. */
export function byStackKey(a: ItemNode, b: ItemNode): number {
  return compareText(a.traits.stackKey, b.traits.stackKey) || byKind(a, b);
}

export const byArea: Packing["compare"] = (a, b) => areaOf(b) - areaOf(a) || longSide(b) - longSide(a) || byKind(a, b);
const byLength: Packing["compare"] = (a, b) => longSide(b) - longSide(a) || areaOf(b) - areaOf(a) || byKind(a, b);

const TURNINGS: readonly Turning[] = ["upright", "earliest", "tall", "wide"];

/** Ways to pack, the tidiest first. Each is a first fit, big items first; no single one is best for every grid. */
const PACKINGS: readonly Packing[] = [byArea, byLength].flatMap((compare) =>
  TURNINGS.map((turning) => ({ compare, turning })),
);

export function packingsFor(nodes: readonly ItemNode[]): readonly Packing[] {
  return nodes.some(({ traits: { size } }) => size.w !== size.h || size.shape) ? PACKINGS : PACKINGS.slice(0, 1);
}

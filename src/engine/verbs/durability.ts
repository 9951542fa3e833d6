import { durability } from "../../catalog/fragments/durability.ts";
import { quote } from "../../catalog/json.ts";
import { findWith } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { Tree } from "../tree.ts";
import { isolateUnit } from "./isolate-unit.ts";
import { setState } from "./set-state.ts";

function checkAmount(amount: unknown): number {
  if (typeof amount === "number" && amount >= 0) return amount;
  return refuse("bad_request", `An amount must be a number from 0 up, not ${quote(amount)}.`);
}

/** Rounded, so that ten wears of 0.1 take exactly 1. */
function shift(value: number, by: number): number {
  return Number((value + by).toFixed(9));
}

export function damage(tree: Tree, itemId: string, amount: number): number {
  const { node, settings, state } = findWith(tree, itemId, durability);
  const left = Math.max(0, shift(state.durability, -checkAmount(amount)));
  if (left === state.durability) return left;
  // A bag that holds something stays, broken, so that its contents are not lost.
  const destroyed = left === 0 && settings.onBreak === "destroy" && node.count === 0;
  if (!destroyed) isolateUnit(tree, node);
  if (left === 0) tree.reason = "broke";
  if (destroyed) tree.setQuantity(node, node.record.quantity - 1);
  else setState(tree, itemId, { durability: left });
  return left;
}

export function repair(tree: Tree, itemId: string, amount = Number.POSITIVE_INFINITY): number {
  const { node, settings, state } = findWith(tree, itemId, durability);
  const mended = Math.max(state.durability, Math.min(settings.max, shift(state.durability, checkAmount(amount))));
  if (mended === state.durability) return mended;
  isolateUnit(tree, node);
  setState(tree, itemId, { durability: mended });
  return mended;
}

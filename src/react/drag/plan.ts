import type { Outcome, Refusal } from "../../engine/outcome.ts";
import { type Item, isAt, type PartialPlace, type Place } from "../../engine/records.ts";
import { equip, isEquipment, moveItem } from "../ui/quick-actions.ts";
import type { Ui } from "../ui/ui.ts";

/** What a drop would do. */
export interface Plan {
  readonly refusal?: Refusal | undefined;
  /** Its label, if it is not a plain move. */
  readonly hint?: string;
  /** The item that it would merge with, go into or swap with. */
  readonly other?: Item;
  readonly run: () => unknown;
}

/** Compares two plans for the same target. */
export function isSamePlan(a: Plan, b: Plan): boolean {
  return a.hint === b.hint && a.other?.id === b.other?.id;
}

function refusalOf(outcome: Outcome<unknown>): Refusal | undefined {
  return outcome.ok ? undefined : outcome;
}

/** Moves to a place. If that is taken, it tries to merge with, replace, go into or swap with the item under the pointer. */
export function planMove(ui: Ui, item: Item, to: Place, under: Item | undefined): Plan {
  const { inventory, words } = ui;
  if (isAt(item.place, to)) return { run: () => {} };
  const moving = (target: PartialPlace): Plan => ({
    refusal: refusalOf(inventory.can((tx) => tx.move(item.id, target))),
    run: () => moveItem(ui, item, target),
  });
  const plain = moving(to);
  if (!under || under.id === item.id) return (plain.refusal && planEquip(ui, item, to, undefined)) || plain;

  const name = ui.nameOf(under);
  const merge = { ...moving(under.place), other: under, hint: words.merge(name) };
  if (!merge.refusal) return merge;
  if (!plain.refusal) return plain;

  const wear = planEquip(ui, item, to, under);
  if (wear && !wear.refusal) return wear;

  const swap: Plan = {
    refusal: refusalOf(inventory.can((tx) => tx.swap(item.id, under.id))),
    other: under,
    hint: words.swap(name),
    run: () => ui.report(item, inventory.swap(item.id, under.id), isEquipment(inventory, to) ? "equip" : "drop"),
  };
  if (!swap.refusal && isEquipment(inventory, to)) return swap;

  // The engine's own search passes over attachment slots and the like, so they are named.
  const named = inventory.containers(under.id).map((container) => ({ parent: under.id, container: container.name }));
  const inserts = (named.length > 0 ? [{ parent: under.id }, ...named] : []).map(moving);
  const insert =
    inserts.find(({ refusal }) => !refusal) ?? inserts.find(({ refusal }) => refusal?.code !== "not_accepted");
  if (insert) return { ...insert, other: under, hint: words.insert(name) };
  return swap.refusal ? (wear ?? plain) : swap;
}

/** For an equipment slot that is taken or blocked. */
function planEquip(ui: Ui, item: Item, { slot, parent, container }: Place, worn: Item | undefined): Plan | undefined {
  if (typeof slot !== "string") return undefined;
  const options = { slot, on: { parent, container } };
  return {
    refusal: refusalOf(ui.inventory.can((tx) => tx.equip(item.id, options))),
    other: worn,
    hint: worn ? ui.words.swap(ui.nameOf(worn)) : ui.words.equip,
    run: () => equip(ui, item, options),
  };
}

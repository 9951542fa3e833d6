import { LOCAL } from "../client/inventory-mirror.ts";
import { type Refusal, refusal } from "../engine/outcome.ts";
import { type Item, isAt, type PartialPlace, type Place, type Rotation } from "../engine/records.ts";
import { checkDrop, equip, isEquipment, isOwn, moveItem, quickSlotItem, refusalOf, swap } from "./quick-actions.ts";
import type { Aim, Surface, Zone } from "./surface.ts";
import type { Ui } from "./ui.ts";

/** What a drop would do. */
export interface Plan {
  readonly refusal?: Refusal | undefined;
  /** Only the game's own `onDrop` knows whether it works. */
  readonly unsure?: boolean;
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

const STAY: Plan = { run: () => {} };

/** For an item that was picked up from `source`, and is held at `aim` or over nothing. */
export function planDrop(ui: Ui, item: Item, source: Surface, aim: Aim | undefined, rot: Rotation): Plan | undefined {
  if ("quickSlot" in source) return planShortcut(ui, item, source.quickSlot, aim?.surface);
  if (!aim) return undefined;
  const { surface, corner, pointed } = aim;
  if ("cover" in surface) return undefined;
  if ("quickSlot" in surface) return planAssign(ui, item, surface.quickSlot);
  if (!("container" in surface)) return unlessUnsettled(ui, item, planZone(ui, item, surface));
  const { parent, container, slot } = surface;
  const to: Place = slot === undefined ? { parent, container, ...corner, rot } : { parent, container, slot };
  if (isAt(item.place, to)) return STAY;
  return unlessUnsettled(
    ui,
    item,
    planMove(ui, item, to, ui.inventory.itemAt(slot === undefined ? { parent, container, ...pointed } : to)),
  );
}

/** The server refuses a move from a place that an unanswered request has already taken the item from. */
function unlessUnsettled({ inventory }: Ui, item: Item, plan: Plan): Plan {
  const isLeaving = inventory
    .pending()
    .some(
      (each) => "from" in each && "item" in each && each.item === item.id && each.from && isAt(item.place, each.from),
    );
  const unsettled = isLeaving || item.id.startsWith(LOCAL);
  return unsettled ? { ...plan, refusal: refusal("locked", "The server has not yet answered its last move.") } : plan;
}

function planZone(ui: Ui, item: Item, { label, check, onDrop }: Zone): Plan {
  return {
    refusal: check?.(item) ?? (onDrop ? undefined : checkDrop(ui.inventory, item)),
    // The game's `onDrop` may be the ground, which refuses a bound item, or a bin, which does not.
    unsure: onDrop && !check && checkDrop(ui.inventory, item) !== undefined,
    hint: label,
    async run() {
      const result = await (onDrop ? onDrop(item) : ui.inventory.drop(item.id));
      if ((result as Refusal | undefined)?.ok === false) ui.refuse(result as Refusal, item);
      else ui.play("drop", item);
    },
  };
}

function planAssign(ui: Ui, item: Item, slot: number): Plan {
  const { inventory } = ui;
  return {
    refusal: isOwn(inventory, item)
      ? refusalOf(inventory.can((tx) => tx.setQuickSlot(inventory.id, slot, item.id)))
      : refusal("not_accepted", "A quick slot takes only the player's own items."),
    hint: ui.words.quickSlot(slot),
    async run() {
      const outcome = await ui.report(item, inventory.assignQuickSlot(slot, item.id), "drop");
      if (outcome.ok) ui.announcement.set(ui.words.placed(ui.nameOf(item)));
    },
  };
}

/** What is dragged out of a quick slot is the shortcut. The item stays where it is, even over the ground. */
function planShortcut(ui: Ui, item: Item, from: number, to: Surface | undefined): Plan {
  const { inventory, words } = ui;
  if (!to || !("quickSlot" in to)) {
    return { hint: words.unassign, run: () => ui.report(item, inventory.assignQuickSlot(from, null), "drop") };
  }
  if (to.quickSlot === from) return STAY;
  const [assign, other] = [planAssign(ui, item, to.quickSlot), quickSlotItem(inventory, to.quickSlot)];
  if (!other) return assign;
  return {
    ...assign,
    other,
    hint: words.swap(ui.nameOf(other)),
    async run() {
      const [, back] = await Promise.all([assign.run(), ui.report(other, inventory.assignQuickSlot(from, other.id))]);
      if (back.ok) ui.announcement.set(words.swapped(ui.nameOf(item), ui.nameOf(other)));
    },
  };
}

/** Moves to a place. If that is taken, it tries to merge with, replace, go into or swap with the item under the pointer. */
function planMove(ui: Ui, item: Item, to: Place, under: Item | undefined): Plan {
  const { inventory, words } = ui;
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

  const exchange: Plan = {
    refusal: refusalOf(inventory.can((tx) => tx.swap(item.id, under.id))),
    other: under,
    hint: words.swap(name),
    run: () => swap(ui, item, under),
  };
  if (!exchange.refusal && isEquipment(inventory, to)) return exchange;

  // The engine's own search passes over attachment slots and the like, so they are named.
  const named = inventory.containers(under.id).map((container) => ({ parent: under.id, container: container.name }));
  // Putting an item in the bag that it is in would be allowed, and do nothing.
  const inserts = (named.length > 0 && item.place.parent !== under.id ? [{ parent: under.id }, ...named] : []).map(
    moving,
  );
  const insert =
    inserts.find(({ refusal }) => !refusal) ?? inserts.find(({ refusal }) => refusal?.code !== "not_accepted");
  if (insert) return { ...insert, other: under, hint: words.insert(name) };
  return exchange.refusal ? (wear ?? plain) : exchange;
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

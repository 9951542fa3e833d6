// Turns random numbers into verbs that suit the state they meet, so that many succeed and the rest fail in many ways.
import type { Item, PartialPlace, Reads } from "colyseus-inventory/engine";
import { catalog, INVENTORIES } from "./game.ts";

export const EVERY_INVENTORY = [...INVENTORIES, "camp"];

const JUNK = [0, -5, 1.5, Number.NaN, 2 ** 53, "__proto__", null, "", [], {}, true, { parent: 1 }, { quantity: -1 }];

/** Listed as often as each should be drawn. `stock` is an `add` of something that has a timer. */
export const VERBS = [
  ...Array(7).fill("add"),
  ...Array(7).fill("move"),
  ...["split", "split", "swap", "swap", "swap", "remove", "spend", "spend", "moveAll", "moveAll", "sort", "clear"],
  ...["transform", "transform", "stock", "stock"],
  ...["equip", "equip", "equip"],
  ...["setMaxWeight", "setSlots", "setSlots", "createInventory", "deleteInventory"],
  ...["add", "add", "add", "move", "move", "setState", "setState", "fold", "fold", "consume", "damage", "repair"],
  ...[
    "setQuickSlot",
    "setQuickSlot",
    "setHand",
    "setHand",
    "setExamined",
    "setCooldowns",
    "setInventoryState",
    "craft",
    "craft",
  ],
];

export interface Call {
  readonly verb: string;
  readonly args: unknown[];
}

export function toCall(reads: Reads, verb: string, dice: readonly number[]): Call {
  let thrown = 0;
  const below = (bound: number) => dice[thrown++ % dice.length] % bound;
  const pick = <T>(list: readonly T[]): T => list[below(list.length || 1)];
  const sometimes = <T>(oneIn: number, value: () => T) => (below(oneIn) === oneIn - 1 ? value() : undefined);
  const items = EVERY_INVENTORY.flatMap((id) => reads.items(id));
  const bags = items.filter(({ id }) => reads.containers(id).length > 0);
  const id = (from: readonly Item[] = items) => pick(from)?.id ?? "nothing";
  const parent = () => (bags.length > 0 && below(2) ? id(bags) : pick(["hero", ...EVERY_INVENTORY]));
  const area = (holder = parent()) => ({
    parent: holder,
    container: sometimes(2, () => pick(reads.containers(holder))?.name),
  });
  const target = (): PartialPlace => {
    const holder = parent();
    const container = pick(reads.containers(holder));
    const rot = sometimes(3, () => pick([0, 90, 180, 270] as const));
    const choice = below(6);
    if (choice === 5 && items.length > 0) return pick(items).place;
    if (choice < 3 || !container) return { ...area(holder), rot };
    const named = { parent: holder, container: container.name };
    if (container.type === "grid") return { ...named, x: below(container.w), y: below(container.h), rot };
    return { ...named, slot: container.type === "slots" ? below(4) : pick(["Head", "Backpack", "Body", "Arms"]) };
  };
  const kind = () =>
    below(3) ? pick(catalog.items).kind : pick(["ammo/bolt", "pouch", "rig", "seal", "bladder", "drum", "hook"]);
  const having = (tag: string) =>
    id(items.filter((each) => catalog.definition(each.kind)?.tags[tag] || below(9) === 8));
  const keeper = (itemId: string) => (below(5) < 4 && reads.inventoryOf(itemId)?.id) || "hero";
  const quantity = () => pick([1, 1, 2, 3, 7, 14]);
  const builders = {
    add: (dressing = below(8) === 7) => [
      dressing ? pick(["pike", "pike", "hat", "rig", "bladder", "tonic"]) : kind(),
      dressing ? { parent: "hero", container: "gear" } : target(),
      {
        quantity: sometimes(2, quantity),
        state: sometimes(6, () => pick([{ folded: true }, { fill: 2 }])),
        seed: sometimes(4, () => below(3)),
      },
    ],
    setState: () => [having("game/swelling"), below(6) < 5 ? { fill: below(5) } : { note: pick(["a", undefined]) }],
    transform: () => [id(below(2) ? items : bags), kind(), { seed: sometimes(4, () => below(3)) }],
    stock: (holder = having(pick(["item/station", "item/rental"]))) =>
      below(3) && reads.containers(holder).length > 0
        ? ["fish", { parent: holder }, { quantity: quantity() }]
        : [pick(["fish", "icebox", "smoker"]), area(), {}],
    fold: () => [having("item/foldable"), below(2) === 0],
    consume: () => [having("item/consumable")],
    damage: () => [having("item/durability"), pick([0, 0.5, 2, 4])],
    repair: () => [having("item/durability"), sometimes(2, () => 1)],
    setQuickSlot: (itemId = id(reads.items(pick(["hero", "hero", "camp"])))) => [
      keeper(itemId),
      1 + below(3),
      below(8) < 7 ? itemId : null,
    ],
    setHand: (itemId = having("item/carriable")) => [keeper(itemId), below(8) < 7 ? itemId : null],
    setExamined: () => [pick(EVERY_INVENTORY), kind()],
    setCooldowns: () => [pick(EVERY_INVENTORY), { tonic: below(3) }],
    setInventoryState: () => [pick(EVERY_INVENTORY), { [pick(["xp", "quest", "$hold"])]: sometimes(2, quantity) }],
    remove: () => [id(), { quantity: sometimes(2, quantity), keepContents: below(2) === 0 }],
    spend: () => [pick(items)?.kind ?? "key", area(), { quantity: quantity() }],
    craft: () => {
      const ready = EVERY_INVENTORY.flatMap((holder) =>
        reads
          .checkRecipes({ parent: holder })
          .flatMap(({ recipe, times }) =>
            times === 0 ? [] : [[recipe.id, { parent: holder }, { times: Math.min(times, 2) }]],
          ),
      );
      return (below(4) && pick(ready)) || [pick(catalog.recipes).id, area()];
    },
    move: () => [
      below(5) ? id(below(3) ? items : bags) : having("item/bound"),
      target(),
      { quantity: sometimes(4, quantity), from: sometimes(12, target) },
    ],
    split: () => [id(items.filter((each) => each.quantity > 1)), { quantity: quantity(), to: sometimes(2, target) }],
    equip: () => [
      having("equipment/slot"),
      {
        slot: sometimes(4, () => pick(["Head", "Body", "Arms"])),
        on: below(4) ? { parent: "hero" } : sometimes(2, area),
      },
    ],
    swap: () => [id(), id()],
    moveAll: () => [area(), area()],
    sort: () => [area()],
    clear: () => [area()],
    setMaxWeight: () => [pick(EVERY_INVENTORY), pick([0, 100.5, 600, 2000, null])],
    setSlots: () => [below(2) ? area() : { parent: "shelf" }, pick([0, 1, 2, 5, "unlimited"])],
    createInventory: () => [
      "camp",
      pick(["recruit", "hero", "cave", "cave"]),
      { belongsTo: pick([undefined, "hero", null]) },
    ],
    deleteInventory: () => ["camp"],
  };
  const args: unknown[] = builders[verb]();
  sometimes(12, () =>
    args.splice(below(args.length), 1, pick(verb === "createInventory" ? [null, "__proto__", 7] : JUNK)),
  );
  return { verb: verb === "stock" ? "add" : verb, args };
}

import {
  type Catalog,
  type ContainerPlace,
  createCatalog,
  type InventoryPlugin,
  type Item,
} from "../../src/entries/server.ts";
import { dice } from "../data.ts";
import { must } from "../measure.ts";

const KINDS = 400;

export const kindOf = (index: number): string => `goods/family_${index % 20}/kind_${index % KINDS}`;

/** Each recipe takes coins and two kinds. A fifth also take any of a family, and a fifth a tool. */
export function catalogOf(recipeCount = 0): Catalog {
  const roll = dice(1);
  const goods = Array.from({ length: KINDS }, (_, index) => ({
    kind: kindOf(index),
    name: `Kind ${index}`,
    weight: 10,
    size: { w: 1 + (index % 2), h: index % 5 === 0 ? 2 : 1 },
  }));
  const recipes = Array.from({ length: recipeCount }, (_, index) => {
    const first = roll(KINDS);
    const inputs = [
      { kind: "coin", quantity: 1 + roll(100) },
      { kind: kindOf(first), quantity: 1 + roll(3) },
      { kind: kindOf(first + 1 + roll(100)) },
      ...(index % 5 === 0 ? [{ filter: `goods/family_${roll(20)}`, quantity: 2 }] : []),
    ];
    const tools = index % 5 === 1 ? [{ kind: kindOf(first + 200) }] : [];
    return { id: `recipe_${index}`, inputs, tools, outputs: [{ kind: kindOf(roll(KINDS)) }] };
  });
  const containers = {
    main: { grid: { w: 40, h: 400 } },
    belt: { slots: 4, auto: false },
    worn: { equipment: true, public: true },
  };
  return createCatalog({
    items: [
      ...goods,
      { kind: "coin", name: "Coin", tags: { "inventory/stackable": { maxStack: 1_000_000 } } },
      { kind: "hat", name: "Hat", tags: { "equipment/slot": { slots: ["Head"] } } },
    ],
    inventories: [{ id: "player", containers }],
    recipes,
  });
}

/** Adds a unit on even turns, and spends one on odd ones. */
export function toggle(plugin: InventoryPlugin, kind: string, place: ContainerPlace, turn: number): void {
  must<unknown>(turn % 2 ? plugin.spend(kind, place, { quantity: 1 }) : plugin.add(kind, place));
}

/** Adds this many items in no order, of which the first is a large stack of coins. */
export function fill(plugin: InventoryPlugin, parent: string, count: number): Item[] {
  const roll = dice(2);
  return must(
    plugin.transact((tx) => [
      ...tx.add("coin", { parent }, { quantity: 500_000 }),
      ...Array.from({ length: count - 1 }, () => tx.add(kindOf(roll(KINDS)), { parent })).flat(),
    ]),
  );
}

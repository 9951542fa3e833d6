import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createCatalog, defineFragment, memoryStore } from "colyseus-inventory";
import { configFor, folderWith, json } from "../cli/support.ts";
import { compile } from "./compile.ts";

const ODD = '"*/ | string; //\\\u2028`';
const ODD_KIND = 'épée "剣" \\ */ `$&\u2028.';
const charged = defineFragment({
  tag: "game/charged",
  settings: (z) => z.object({}),
  state: (z) =>
    z.object({
      charges: z.int().default(3),
      mode: z.enum(["safe", ODD]).nullable().optional(),
      [ODD]: z.boolean().optional(),
      runes: z.array(z.object({ level: z.number(), note: z.string().optional() })).optional(),
      aim: z.tuple([z.number(), z.number()]).optional(),
      extra: z.json().optional(),
    }),
});
const catalog = createCatalog(
  {
    items: [
      { kind: "coin", name: "Coin", tags: { "inventory/stackable": { maxStack: 9 } } },
      { kind: "tool/axe", name: "Axe", tags: { "item/durability": {}, "item/rarity": {}, "game/charged": {} } },
      { kind: ODD_KIND, name: "Odd" },
    ],
    inventories: [{ id: "player", containers: { main: { slots: 4 }, gear: { equipment: ["head"] } } }],
    lootTables: [{ id: "junk", pools: [{ entries: [{ kind: "coin" }] }] }],
    recipes: [{ id: "forge", inputs: [{ kind: "coin" }], outputs: [{ kind: "tool/axe" }] }],
    shops: [{ id: "smith", currency: "coin", sells: [{ kind: "tool/axe", price: 1 }] }],
    rarities: [{ id: "rare" }],
  },
  { fragments: [charged] },
);

const GIVEN = `
import type { InventoryPlugin, Item, Kind, PartialPlace, SavedInventories, TargetPlace, Transaction, TransactionSteps } from "colyseus-inventory";
import { builtInFragments, defineVerb, rollLoot } from "colyseus-inventory";
import type { InventoryClient } from "colyseus-inventory/client";
import { stock } from "colyseus-inventory/testing";
import type { CraftingPanelProps, ItemTileProps } from "colyseus-inventory/react";
import type { InventoryEngine } from "colyseus-inventory/engine";
declare const plugin: InventoryPlugin, engine: InventoryEngine, tx: Transaction, client: InventoryClient, saved: SavedInventories;
declare const item: Item, id: string, own: { parent: string }, position: { x: number; y: number }, partial: PartialPlace;
interface Stats { kills: number; best?: { at: number } }
declare const stats: Stats;
`;

/** These compile with and without the generated file. */
const RIGHT = [
  'plugin.add("coin", own); plugin.spend({ filter: "tool/" }, own); plugin.count(id, { filter: "tool" })',
  'plugin.createInventory(id, "player"); plugin.addLoot("junk", own); client.craft("forge")',
  'client.shops.buy("smith", "tool/axe"); plugin.world.addChest({ template: "player", loot: "junk", position })',
  'tx.setState(id, { durability: 3, rarity: "rare", charges: undefined, mine: { any: ["thing"] } })',
  `tx.setState(id, { mode: ${JSON.stringify(ODD)}, runes: [{ level: 1 }], aim: [1, 2], extra: [{}] })`,
  `plugin.add(${JSON.stringify(ODD_KIND)}, own)`,
  "tx.setState(id, { extra: stats }); tx.setState(id, { extra: [{ stats }] })",
  'client.equip(id, { slot: "head" }); for (const slot of plugin.catalog.items[0]!.equipSlots) tx.equip(id, { slot })',
  'if (typeof item.place.slot === "string") client.equip(id, { slot: item.place.slot })',
  'tx.add({ kind: "coin", place: item.place }, own); tx.add({ kind: "coin", place: { x: 1, y: 2 } }, own)',
  'for (const { place } of rollLoot(plugin.catalog, "junk", 1)) place?.slot ?? place?.x',
  'stock(plugin, own, { coin: 2 }).coin.id; const tile: ItemTileProps = { item: { kind: "coin" } }',
  'const panels: CraftingPanelProps[] = [{ station: "player" }, { station: plugin.catalog.recipes[0]?.station }]',
  'if (item.kind === "coin") { const narrowed: "coin" = item.kind }',
  // Only a fragment that some kind has claims its fields, and none claims an inventory's.
  'tx.setState(id, { expiresAt: "never" }); tx.setInventoryState(id, { durability: "high" })',
  "tx.add(item.kind, item.place, { state: item.state }); client.count(id, item.kind); client.market.search({ filter: item.kind })",
  "tx.createInventory(id, tx.inventoryOf(id)!.template); for (const { recipe } of client.recipes()) client.craft(recipe.id)",
  "for (const shop of client.shops.opened()) for (const offer of shop.offers) client.shops.buy(shop.id, offer.id)",
  'for (const drop of rollLoot(plugin.catalog, "junk", 1)) tx.add(drop.kind, own, { state: { was: drop.state?.mine } })',
  "const kind = plugin.catalog.definition(id)?.kind; if (kind) plugin.add(kind, own)",
  "tx.setState(id, plugin.catalog.read(item, builtInFragments.rarity)!.state)",
  "tx.move(id, item.place); tx.move(id, partial); tx.move(id, { ...item.place }); client.move(id, { ...item.place, rot: 90 })",
  "tx.move(id, { ...item.place, x: 1, y: 2 }); tx.move(id, { ...item.place, slot: 3 })",
  'tx.move(id, { ...item.place, x: 1, y: 2, slot: undefined }); tx.move(id, { ...own, slot: "head" })',
  "tx.setState<typeof builtInFragments.durability>(id, { durability: 3 })",
  "tx.setState(id, { stats, all: [stats] }); tx.setState(id, stats); tx.setInventoryState(id, stats)",
  'tx.add([{ kind: "coin", state: stats }], own); client.act(id, "tune", stats); plugin.world.setChestState(id, stats)',
  'saved.import(id, { template: "player", state: stats, items: [{ kind: "coin", state: { stats } }] })',
  'const made = plugin.transact((tx) => tx.add("coin", own)); if (made.ok) made.value[0]?.place.parent',
  "const run = <T,>(steps: TransactionSteps<T>) => plugin.transact(steps); const one = run(() => 1); if (one.ok) one.value.toFixed()",
  'const got = plugin.transact((tx) => { const x = tx.item(id); if (!x) return tx.refuse("not_found", ""); return x.id }); if (got.ok) got.value.length',
  'plugin.transact((tx: Transaction) => { const x = tx.item(id); if (!x) tx.refuse("not_found", ""); x.id })',
  'defineVerb({ name: "a/b", input: (z, f) => z.object({ kind: f.name<Kind>(), to: f.place("put") }), run: ({ tx }, { kind, to }) => tx.add(kind, to) })',
];

/** These compile only without the file. Each comes with what its error says. */
const WRONG_WITH_FILE = [
  ['plugin.add("coim", own)', /coim/],
  ['tx.add({ kind: "coin", contents: [{ kind: "coim" }] }, own)', /coim/],
  ["plugin.add(id, own)", /'string' is not assignable/],
  ['client.count(id, "coim")', /coim/],
  ['item.kind === "coim"', /no overlap/],
  ['tx.transform(id, "tool/")', /tool\//],
  ['tx.spend({ filter: "tol/" }, own)', /tol\//],
  ['client.market.search({ filter: "tol/" })', /tol\//],
  ['engine.createInventory(id, "playr")', /playr/],
  ['plugin.openShared(id, { name: id, template: "playr" })', /playr/],
  ['plugin.loadInventory(id, { name: id, template: "playr" })', /playr/],
  ['plugin.addLoot("jank", own)', /jank/],
  ['plugin.world.addChest({ template: "player", loot: "jank", position })', /jank/],
  ['plugin.world.addItem({ kind: "coim", position })', /coim/],
  ['client.craft("forj")', /forj/],
  ['client.shops.buy("smyth", "tool/axe")', /smyth/],
  ['client.shops.buy("smith", "coin")', /coin/],
  ['saved.grant(id, [{ kind: "coim" }], { key: id })', /coim/],
  ['saved.perform(id, [{ verb: "craft", recipe: "forj" }], { key: id })', /forj/],
  ['client.equip(id, { slot: "haed" })', /haed/],
  ['tx.move(id, { ...own, slot: "haed" })', /haed/],
  ['tx.add({ kind: "coin", place: { slot: "haed" } }, own)', /haed/],
  ['saved.perform(id, [{ verb: "equip", item: id, slot: "haed" }], { key: id })', /haed/],
  ["stock(plugin, own, { coim: 2 })", /coim/],
  ["stock(plugin, own, { coin: 2 }).coim", /coim/],
  ['const tile: ItemTileProps = { item: { kind: "coim" } }', /coim/],
  ['const panel: CraftingPanelProps = { station: "playr" }', /playr/],
  ['tx.setState(id, { durability: "high" })', /'string' is not assignable to type 'number'/],
  ['tx.add("tool/axe", own, { state: { rarity: "rair" } })', /rair/],
  ['tx.setState(id, { mode: "unsafe" })', /unsafe/],
  ['tx.setState(id, { runes: [{ note: "" }] })', /level/],
  [`tx.setState(id, { ${JSON.stringify(ODD)}: 1 })`, /boolean/],
];

const ALWAYS_WRONG = [
  ['tx.add("coin", { parent: id, x: 1, y: 2, slot: 3 })', /slot|'undefined'/],
  ['tx.add("coin", { slot: 3, parent: id, x: 1, y: 2 })', /slot|'undefined'/],
  ['client.move(id, { parent: id, container: id, x: 1, y: 2, rot: 0, slot: "head" })', /slot|'string'/],
  ["client.split(id, { quantity: 1, to: { ...own, x: 1, y: 2, slot: 3 } })", /slot|'number'/],
  ['saved.perform(id, [{ verb: "move", item: id, to: { x: 1, y: 2, slot: 3 } }], { key: id })', /slot|'undefined'/],
  ["stock(plugin, { ...own, x: 1, y: 2, slot: 3 }, { coin: 2 })", /slot|'undefined'/],
  ["const to: TargetPlace = { parent: id, x: 1, y: 2, slot: 3 }", /slot|'undefined'/],
  ["builtInFragments.durabilty", /durabilty/],
  ...["plugin.transact", "plugin.can", "engine.transact", "engine.can", "tx.can", "client.can"].map((call) => [
    `${call}(async () => 1)`,
    /cannot be async/,
  ]),
  ['saved.withShared({ name: id, template: "player" }, async () => {})', /cannot be async/],
  ["tx.setState<typeof builtInFragments.durability>(id, { durabilty: 3 })", /durabilty/],
  ['tx.setState<typeof builtInFragments.durability>(id, { durability: "high" })', /'number'/],
  ["tx.setState(id, { at: new Date() })", /Date/],
  ["tx.setInventoryState(id, { seen: new Set<string>() })", /Set/],
  ["tx.setState(id, { run() {} })", /=> void/],
  ['client.move(id, own, { reason: "mine" })', /reason/],
];

/** The cases that did not do as they should. One with no pattern must compile. */
function surprises(cases, more = {}) {
  const errors = compile({ ...more, ...Object.fromEntries(cases.map(([code], at) => [`${at}.ts`, GIVEN + code])) });
  const all = [
    ...Object.keys(more).map((name) => [name, undefined, name]),
    ...cases.map(([code, expected], at) => [code, expected, `${at}.ts`]),
  ];
  return all.flatMap(([code, expected, name]) => {
    const text = errors.get(name).join("\n");
    return (expected ? expected.test(text) : text === "") ? [] : `${code}\n${text || "It compiles."}`;
  });
}

describe("the types", function () {
  this.timeout(120_000);

  it("with the generated file, take the game's names and state, and no others", async () => {
    const file = join(folderWith(), "game.d.ts");
    assert.equal((await json("types", "--out", file, ...configFor(catalog, memoryStore()))).exit, 0);
    const text = readFileSync(file, "utf8");
    assert.doesNotMatch(text, /\bimport\b/);
    const reads = "const left: number | undefined = item.state.durability";
    const cases = [...[...RIGHT, reads].map((code) => [code]), ...WRONG_WITH_FILE, ...ALWAYS_WRONG];
    assert.deepEqual(surprises(cases, { "game.d.ts": text }), []);
  });

  it("without it, take any name", () => {
    const cases = [...RIGHT.map((code) => [code]), ...WRONG_WITH_FILE.map(([code]) => [code]), ...ALWAYS_WRONG];
    assert.deepEqual(surprises(cases), []);
  });
});

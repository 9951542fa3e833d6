import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createCatalog, defineFragment, InventoryEngine } from "colyseus-inventory/engine";
import fc from "fast-check";
import { containersOf } from "../../src/cli/checks/diagnostic.ts";
import { checkFit } from "../../src/cli/checks/fit.ts";
import { checkSlots } from "../../src/cli/checks/slots.ts";
import { cli, folderWith, install, json, spawnCli } from "./support.ts";

const item = (kind, fields = {}) => ({ kind, name: kind, ...fields });
const worn = (kind, ...slots) => item(kind, { tags: { "equipment/slot": { slots } } });
const box = (main, fields = {}) => ({ id: "box", containers: { main }, ...fields });
const ROOMY = { id: "roomy", containers: { main: { slots: 9 } } };
const GRID = { grid: { w: 3, h: 1 } };
const loot = (pool) => ({ items: [item("a"), item("b")], lootTables: [{ id: "t", pools: [pool] }] });
const beside = (entry, pool = {}) => loot({ entries: [{ kind: "a" }, { kind: "b", ...entry }], ...pool });
const SECOND = ["never_drops", "lootTables[0].pools[0].entries[1]"];

/** What it is, the definitions, and the one finding's code and path, if there is one. */
const CASES = [
  ...[
    ["with no recipe", {}, {}, [], ""],
    ["that no fuel fits", { fuel: "main" }, {}, undefined, ".fuel"],
    ["whose output is refused", {}, { excludes: ["pot"] }, undefined, ".output"],
    ["that can work", {}, {}],
  ].map(([what, settings, filters, recipes, field]) => [
    `a station ${what}`,
    {
      items: [
        item("pot"),
        item("kiln", {
          tags: {
            "inventory/storage": { ...GRID, ...filters },
            "item/station": { input: "main", output: "main", ...settings },
          },
        }),
      ],
      recipes: recipes ?? [{ id: "r", station: "kiln", durationMs: 9, inputs: [], outputs: [{ kind: "pot" }] }],
    },
    ...(field === undefined ? [] : ["idle_station", `items[1].tags["item/station"]${field}`]),
  ]),
  [
    "a template that is a station and has no recipe",
    { inventories: [{ ...box({ slots: 1 }), station: { input: "main", output: "main" } }] },
    "idle_station",
    "inventories[0].station",
  ],
  [
    "a misspelled rate",
    { inventories: [box({ slots: 1, rates: { spoilge: 0, warmth: 2 } })] },
    "misspelled_rate",
    "inventories[0].containers.main.rates.spoilge",
  ],
  ...[
    ["a misspelled field", "axe", { durabilty: 1 }, true],
    ["a field of a fragment that its kind lacks", "log", { durability: 1 }, true],
    ["a value beyond the kind's", "axe", { durability: { min: 101 } }, true],
    ["what its kind can have", "axe", { durability: { min: 1, max: 500 }, engraved: true }, false],
  ].map(([what, kind, state, reported]) => [
    `a recipe that tests ${what}`,
    {
      items: [item("axe", { tags: { "item/durability": {} } }), item("log")],
      recipes: [{ id: "r", inputs: [{ kind, state }], outputs: [{ kind: "log" }] }],
    },
    ...(reported ? ["unmet_state", `recipes[0].inputs[0].state.${Object.keys(state)[0]}`] : []),
  ]),
  [
    "a filter that matches nothing",
    { items: [item("ammo/9")], inventories: [box({ slots: 1, accepts: ["ammo", "amo/"] })] },
    "empty_filter",
    "inventories[0].containers.main.accepts[1]",
  ],
  [
    "such a filter on a bag",
    { items: [item("bag", { tags: { "inventory/storage": { ...GRID, excludes: ["ba"] } } })] },
    "empty_filter",
    'items[0].tags["inventory/storage"].excludes[0]',
  ],
  [
    "such a filter on an affix",
    { items: [item("a")], affixes: [{ id: "keen", kinds: ["b"] }] },
    "empty_filter",
    "affixes[0].kinds[0]",
  ],
  [
    "a slot for which there is no item",
    { items: [worn("hat", "Head")], inventories: [box({ equipment: ["Head", "Tail"] })] },
    "unused_slot",
    "inventories[0].containers.main.equipment[1]",
  ],
  ["the usual eight slots", { items: [worn("hat", "Head")], inventories: [box({ equipment: true })] }],
  [
    "an item whose slot nothing has",
    { items: [worn("hat", "Head")], inventories: [ROOMY] },
    "missing_slot",
    'items[0].tags["equipment/slot"].slots',
  ],
  [
    "an item of which one slot exists",
    { items: [worn("hat", "Head", "Arms")], inventories: [box({ equipment: ["Arms"] })] },
  ],
  [
    "an item that is too large",
    { items: [item("a", { size: { w: 2, h: 2 } })], inventories: [box(GRID)] },
    "fits_nowhere",
    "items[0]",
  ],
  [
    "an item that is too heavy",
    { items: [item("a", { weight: 2 })], inventories: [box({ slots: 1, maxWeight: 1 })] },
    "fits_nowhere",
    "items[0]",
  ],
  ["an item that fits turned", { items: [item("a", { size: { w: 1, h: 3 } })], inventories: [box(GRID)] }],
  [
    "an item that fits folded",
    {
      items: [item("a", { size: { w: 4, h: 1 }, tags: { "item/foldable": { foldedSize: { w: 2, h: 1 } } } })],
      inventories: [box(GRID)],
    },
  ],
  [
    "a container too small for all that it accepts",
    { items: [item("a", { size: { w: 4, h: 1 } })], inventories: [box({ ...GRID, accepts: ["a"] }), ROOMY] },
    "holds_nothing",
    "inventories[0].containers.main",
  ],
  [
    "starting items that do not fit",
    { items: [item("a")], inventories: [box(GRID, { startingItems: [{ kind: "a", quantity: 4 }] })] },
    "starting_items",
    "inventories[0].startingItems",
  ],
  ["an entry with no weight", beside({ weight: 0 }), ...SECOND],
  ["an entry that only luck gives", beside({ weight: 0, luck: 1 })],
  ["an entry with no quantity", beside({ quantity: { min: 0, max: 0 } }), ...SECOND],
  ["an entry for less than no luck", beside({ when: { luck: { max: -1 } } }), ...SECOND],
  [
    "an entry outside its pool's range",
    beside({ when: { level: { max: 4 } } }, { when: { level: { min: 5 } } }),
    ...SECOND,
  ],
  [
    "an entry outside its pool's list",
    beside({ when: { zone: "sea" } }, { when: { zone: ["cave", "mine"] } }),
    ...SECOND,
  ],
  [
    "an entry at the edge of its pool's range",
    beside({ when: { level: { max: 5 }, boss: false } }, { when: { level: { min: 5 } } }),
  ],
  ["a pool with no rolls", loot({ rolls: 0, entries: [{ kind: "a" }] }), "never_drops", "lootTables[0].pools[0]"],
  [
    "a spawner with no chance",
    { items: [item("a")], spawners: [{ id: "s", kind: "a", position: { x: 0, y: 0 }, chance: 0 }] },
    "never_drops",
    "spawners[0].chance",
  ],
];

describe("the command check", () => {
  for (const [what, definitions, ...expected] of CASES) {
    it(`${expected.length > 0 ? "reports" : "passes"} ${what}`, async () => {
      const { findings } = await json("check", folderWith({ "game.json": definitions }));
      assert.deepEqual(
        findings.flatMap(({ code, path }) => [code, path]),
        expected,
      );
    });
  }

  it("passes the sample game, strictly", async () => {
    assert.match((await cli("check", "--strict")).stdout, /^Checked definitions \(\d+ items.*: no problems\.\n$/);
  });

  it("gives the loader's errors with file and line", async () => {
    const folder = folderWith({ "ore.json": '{ "items": [\n{ "kind": "ore", "name": "Ore",\n"wieght": 1 }] }' });
    const { code, stdout } = await cli("check", folder);
    assert.equal(code, 1);
    assert.ok(stdout.startsWith(`${join(folder, "ore.json")}:3: error: items[0].wieght is not a known field.`), stdout);
    assert.equal((await json("check", join(folder, "missing"))).exit, 2);
  });

  it("places a warning, fails on it only when strict, and does not let a flood of one hide another", async () => {
    const accepts = ["ore", ...Array.from({ length: 60 }, (_, index) => `ore${index}`)];
    const folder = folderWith({
      "a.json": { inventories: [box({ slots: 1, accepts })] },
      "deep/b.jsonc":
        '\ufeff// Ores\n{ "items": [{ "kind": "ore", "name": "Ore" },\n{ "kind": "slag", "name": "Slag" }] }',
    });
    symlinkSync(folder, join(folder, "deep/a-loop"), "junction");
    const { exit, warnings, findings, unlisted } = await json("check", folder);
    assert.deepEqual([exit, warnings, findings.length, unlisted], [0, 61, 51, { empty_filter: 10 }]);
    assert.match(findings[0].message, /"ore0" of "box" matches no item kind\. Did you mean "ore"\?/);
    assert.deepEqual([findings[50].file, findings[50].line], [join(folder, "deep/b.jsonc"), 3]);
    const strict = await json("check", folder, "--strict", "--all");
    assert.deepEqual([strict.exit, strict.findings.length], [1, 61]);
  });

  it("places a warning about a map's spawner in the map", async () => {
    const properties = [
      { name: "loot", type: "string", value: "t" },
      { name: "chance", type: "float", value: 0 },
    ];
    const layers = [{ type: "objectgroup", objects: [{ id: 7, type: "spawner", x: 0, y: 0, properties }] }];
    const folder = folderWith({ "a.json": beside({}), "cave.tmj": { orientation: "orthogonal", layers } });
    const { findings } = await json("check", folder);
    assert.deepEqual(
      findings.map(({ code, file, path }) => [code, file, path]),
      [["never_drops", join(folder, "cave.tmj"), "layers[0].objects[0]"]],
    );
  });

  it("uses a config's fragments, and trusts one that sets a size", async () => {
    const config = `import { defineFragment, loadCatalog } from "colyseus-inventory";
      const tiny = defineFragment({ tag: "item/tiny", settings: (z) => z.object({}), size: () => ({ w: 1, h: 1 }) });
      export const definitions = new URL("data", import.meta.url);
      export const catalog = await loadCatalog(definitions, { fragments: [tiny] });`;
    const size = { w: 5, h: 5 };
    const items = [item("a", { size, tags: { "item/tiny": {} } }), item("b", { size })];
    const folder = install(folderWith({ "game.mjs": config, "data/a.json": { items, inventories: [box(GRID)] } }));
    const { findings } = await json("check", "--config", join(folder, "game.mjs"));
    assert.deepEqual(
      findings.map(({ file, path }) => [file, path]),
      [[join(folder, "data/a.json"), "items[1]"]],
    );
  });

  it("trusts a fragment that derives a size or a weight from contents", () => {
    const contents = { size: () => ({ w: 1, h: 1 }), weight: () => 0 };
    const fragments = [defineFragment({ tag: "game/tiny", settings: (z) => z.object({}), contents })];
    const bag = (kind, tags) =>
      item(kind, { size: { w: 5, h: 5 }, weight: 9, tags: { "inventory/storage": GRID, ...tags } });
    const items = [bag("a", { "game/tiny": {} }), bag("b", {})];
    const catalog = createCatalog({ items, inventories: [box({ ...GRID, maxWeight: 1 })] }, { fragments });
    assert.deepEqual(
      [...checkFit(catalog, [...containersOf(catalog)])].map(({ name }) => name),
      ["b"],
    );
  });

  it("finds a config in src, and a slip in a tag of the game's own, which it cannot check without one", async () => {
    const config = `import { defineFragment, loadCatalogSync } from "colyseus-inventory";
      const fuel = defineFragment({ tag: "game/fuel", settings: (z) => z.object({}) });
      export const catalog = loadCatalogSync("definitions", { fragments: [fuel] });`;
    const items = [item("a", { tags: { "game/fuel": {}, "game/lore": 1 } }), item("b", { tags: { "game/feul": {} } })];
    const definitions = { items, inventories: [box(GRID)] };
    const folder = install(folderWith({ "src/inventory.config.mjs": config, "definitions/a.json": definitions }));
    const { findings } = JSON.parse((await spawnCli(folder, ["check", "--json"])).stdout);
    assert.deepEqual(
      findings.map(({ code, path }) => [code, path]),
      [["misspelled_tag", 'items[1].tags["game/feul"]']],
    );
    const { stderr } = await cli("check", join(folder, "definitions"));
    assert.match(stderr, /not checked: game\/fuel, game\/lore, game\/feul/);
  });

  it("agrees with the engine about slots and room, whatever the filters", () => {
    const KINDS = ["a", "a/b", "a/b/c", "a/d", "ab", "e/f"];
    const filters = fc.subarray([...KINDS, "a/", "e", "none"], { maxLength: 3 });
    const side = fc.integer({ min: 1, max: 3 });
    const size = fc.record({ w: side, h: side });
    const items = fc.array(fc.record({ size, slot: fc.constantFrom("Head", "Legs") }), { minLength: 6, maxLength: 6 });
    const rules = fc.record({ accepts: filters, excludes: filters });
    const property = fc.property(items, rules, rules, size, (rows, onBody, inBag, grid) => {
      const containers = { body: { equipment: ["Head", "Legs"], ...onBody }, bag: { grid, ...inBag } };
      const catalog = createCatalog({
        items: rows.map(({ size, slot }, index) => ({ ...worn(KINDS[index], slot), size })),
        inventories: [{ id: "box", containers }],
      });
      const engine = new InventoryEngine(catalog);
      engine.createInventory("box", "box");
      const fits = (kind, place) => engine.can((tx) => tx.add(kind, { parent: "box", ...place })).ok;
      const found = (check, code) => [...check(catalog, containersOf(catalog))].filter((each) => each.code === code);
      assert.deepEqual(
        found(checkSlots, "unused_slot").map(({ path }) => containers.body.equipment[path.at(-1)]),
        containers.body.equipment.filter((slot) => !KINDS.some((kind) => fits(kind, { slot }))),
      );
      assert.deepEqual(
        found(checkFit, "fits_nowhere").map(({ name }) => name),
        KINDS.filter((kind) => !fits(kind, { container: "body" }) && !fits(kind, { container: "bag" })),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 20 * Number(process.env.SEEDS ?? 1) });
  });
});

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { createCatalog, defineFragment, InventoryEngine, LIMITS, loadCatalog } from "colyseus-inventory";
import { give, join, startGame, value } from "../support/game.ts";
import { assertProblems, item, problemsOf } from "./problems.ts";

const base = {
  items: [
    item("wood/oak"),
    item("woodlouse"),
    item("wood/soft/pine"),
    item("nail", { tags: { "inventory/stackable": { maxStack: 10 } } }),
    item("tool/hammer", { tags: { "item/durability": {} } }),
    item("stool"),
  ],
  inventories: [{ id: "workbench", containers: { main: { slots: 20 } } }],
};
const stool = { id: "stool", inputs: [{ filter: "wood/" }], outputs: [{ kind: "stool" }] };
const withRecipe = (fields: object) => ({ ...base, recipes: [{ ...stool, ...fields }] });

describe("recipes", () => {
  it("load frozen, with their defaults, from any file", () => {
    const catalog = createCatalog([{ recipes: [stool] }, base]);
    const inputs = [{ filter: "wood/", quantity: 1 }];
    assert.deepEqual(catalog.recipes, [{ id: "stool", inputs, tools: [], outputs: [{ kind: "stool", quantity: 1 }] }]);
    assert.equal(catalog.recipe("stool"), catalog.recipes[0]);
    assert.equal(catalog.recipe("constructor"), undefined);
    assert.ok(Object.isFrozen(catalog.recipes[0].inputs[0]));
  });

  it("read a filter as containers do", () => {
    const catalog = createCatalog(base);
    assert.deepEqual(
      ["wood", "wood/", "wood/soft", "nail/", "woo"].map((filter) => catalog.kindsMatching(filter).join()),
      ["wood/oak,wood/soft/pine", "wood/oak,wood/soft/pine", "wood/soft/pine", "nail", ""],
    );
  });

  it("may make as many stacks as the limit", () => {
    assertProblems(problemsOf(withRecipe({ outputs: [{ kind: "nail", quantity: 10 * LIMITS.craftedItems }] })));
  });

  const faults: [string, object, RegExp][] = [
    ["an unknown input", { inputs: [{ kind: "nale" }] }, /inputs\[0]\.kind .*Did you mean "nail"/],
    ["an unknown tool", { tools: [{ kind: "tool/hamer" }] }, /tools\[0]\.kind .*Did you mean "tool\/hammer"/],
    ["an unknown output", { outputs: [{ kind: "stol" }] }, /outputs\[0]\.kind .*Did you mean "stool"/],
    ["an unknown station", { station: "workbanch" }, /station .*Did you mean "workbench"/],
    ["no outputs", { outputs: [] }, /outputs is empty/],
    ["forgotten inputs", { inputs: undefined }, /inputs is missing/],
    ["a kind beside a filter", { inputs: [{ kind: "nail", filter: "wood" }] }, /Keep one/],
    ["neither kind nor filter", { tools: [{ quantity: 1 }] }, /needs one of "kind", "filter"/],
    ["a misspelled filter", { inputs: [{ filter: "wod/" }] }, /inputs\[0]\.filter .*matches no.*Did you mean "wood"/],
    ["a filter like no kind", { tools: [{ filter: "machinery" }] }, /tools\[0]\.filter .*Define a kind below it/],
    ["a star in a filter", { inputs: [{ filter: "wood/*" }] }, /has a "\*"/],
    ["a quantity of 0", { inputs: [{ kind: "nail", quantity: 0 }] }, /at least 1/],
    ["too many rows", { inputs: Array(33).fill({ kind: "nail" }) }, /inputs is too long\. The limit is 32/],
    [
      "too many items in all",
      { outputs: [{ kind: "nail", quantity: 9991 }, { kind: "stool" }] },
      /outputs come to 1001 stacks or single items/,
    ],
    [
      "state that a fragment refuses",
      { outputs: [{ kind: "tool/hammer", state: { durability: -1 } }] },
      /outputs\[0]\.state\.durability is -1/,
    ],
  ];
  for (const [name, fields, expected] of faults) {
    it(`do not load with ${name}`, () => assertProblems(problemsOf(withRecipe(fields)), expected));
  }

  it("do not blame a filter for a faulty item that it matches", () => {
    const files = { items: [item("wood/oak", { weight: -1 }), item("stool")], recipes: [stool] };
    assertProblems(problemsOf(files), /items\[0]\.weight/);
  });

  it("have their problems placed by file and line", async () => {
    const folder = await mkdtemp(joinPath(tmpdir(), "recipes-"));
    try {
      const rows = [stool, stool, { ...stool, id: "other", tools: [{ filter: "tol" }] }];
      await writeFile(joinPath(folder, "base.json"), JSON.stringify(base));
      await writeFile(
        joinPath(folder, "r.json"),
        `{ "recipes": [\n${rows.map((row) => JSON.stringify(row)).join(",\n")}]}`,
      );
      await assert.rejects(
        loadCatalog(folder),
        /r\.json:3: recipes\[1]\.id "stool" is already defined at .*r\.json:2.*r\.json:4: recipes\[2]\.tools\[0]\.filter/s,
      );
    } finally {
      await rm(folder, { recursive: true });
    }
  });

  it("work as docs/crafting.md shows", async () => {
    const page = await readFile("docs/crafting.md", "utf8");
    const engine = new InventoryEngine(createCatalog([base, JSON.parse(page.split(/```(?:json)?/)[1])]));
    const alice = { parent: value(engine.createInventory("alice", "workbench")).id };
    give(engine, "nail", alice, { quantity: 4 });
    give(engine, "wood/oak", alice);
    const outcome = engine.craft("stool", alice);
    assert.ok(!outcome.ok && page.includes(`\`${outcome.message}\``));
    give(engine, "wood/soft/pine", alice, { quantity: 2 });
    give(engine, "tool/hammer", alice);
    assert.deepEqual(value(engine.craft("stool", alice))[0].state, { handmade: true });
  });
});

describe("recipes on a client", () => {
  const cursed = defineFragment({
    tag: "game/cursed",
    settings: (z) => z.strictObject({}),
    state: (z) => z.object({ curse: z.string().optional(), glow: z.string().optional() }),
    serverOnly: ["curse"],
  });
  const start = (quantity: number) => {
    const outputs = [
      { kind: "idol", state: { curse: "HIDDEN-CURSE", glow: "red" } },
      { kind: "idol", state: { curse: "HIDDEN-CURSE" } },
    ];
    const recipe = {
      id: "idols",
      name: "Idols",
      inputs: [{ filter: "wood", quantity }],
      outputs,
      station: "workbench",
    };
    const more = { items: [item("idol", { tags: { "game/cursed": {} } })], recipes: [recipe] };
    return startGame({ catalog: createCatalog([base, more], { fragments: [cursed] }), template: "workbench" });
  };

  it("arrive whole but for server-only state, which the server's outputs still get", async () => {
    const { room, plugin } = await start(1);
    const { inventory, own, wire, caughtUp } = await join(room);
    const outputs = [
      { kind: "idol", quantity: 1, state: { glow: "red" } },
      { kind: "idol", quantity: 1 },
    ];
    assert.deepEqual(inventory.catalog.recipe("idols"), { ...plugin.catalog.recipe("idols"), outputs });
    give(plugin, "wood/oak", own);
    assert.equal(value(plugin.craft("idols", own))[0].state.curse, "HIDDEN-CURSE");
    await caughtUp();
    assert.deepEqual([wire.received().includes("Idols"), wire.received().includes("HIDDEN-CURSE")], [true, false]);
    assert.deepEqual(inventory.checkRecipes(own)[0].missing, [{ filter: "wood", quantity: 1, tool: false }]);
  });

  it("are not taken from a cached catalog whose recipes differ", async () => {
    for (const quantity of [2, 3]) {
      const { inventory } = await join((await start(quantity)).room);
      assert.equal(inventory.catalog.recipe("idols").inputs[0].quantity, quantity);
    }
  });
});

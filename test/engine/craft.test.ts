import assert from "node:assert/strict";
import { type ContainerPlace, createCatalog, type Ingredient, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { give, join, startGame, until } from "../support/game.ts";
import { layout, ok, put } from "./game.ts";

const item = (kind: string, tags = {}, fields = {}) => ({ kind, name: kind, weight: 10, tags, ...fields });
const stack = (maxStack: number) => ({ "inventory/stackable": { maxStack } });
const held = { "equipment/slot": { slots: ["Left", "Right"] } };

const definitions = {
  rarities: ["a", "b", "c", "d"].map((id) => ({ id })),
  items: [
    item("wood/oak", { ...stack(3), ...held }),
    item("wood/soft/pine", { ...stack(3), ...held }),
    item("wood/soft/fir", { ...stack(3), ...held }),
    item("woodlouse", { ...stack(3), ...held }),
    item("hammer", held),
    item("bag", { ...held, "inventory/storage": { containers: { main: { slots: 4 } } } }),
    item("stool", {}, { weight: 20, size: { w: 2, h: 1 } }),
    item("anvil", {}, { weight: 21 }),
    item("ring", { "item/rarity": {} }),
    item("coin", stack(2 ** 32 - 1), { weight: 0 }),
    item("tonic", { "item/consumable": { useDuration: 60_000 } }),
  ],
  inventories: [
    {
      id: "smith",
      containers: {
        hands: { equipment: ["Left", "Right"] },
        main: { slots: "unlimited" },
        secret: { slots: 2, auto: false },
      },
    },
    { id: "tray", maxWeight: 20, containers: { main: { grid: { w: 2, h: 1 } } } },
  ],
};

const me = { parent: "me" };
const [left, right] = ["Left", "Right"].map((slot) => ({ ...me, slot }));
const some = (kind: string, quantity = 1) => ({ kind, quantity });
const any = (filter: string, quantity = 1) => ({ filter, quantity });
const catalogOf = (recipe: object) =>
  createCatalog({ ...definitions, recipes: [{ id: "it", outputs: [some("stool")], ...recipe }] });

/** An engine whose one recipe is "it", and whose one inventory is "me". */
function workshop(recipe: object, template = "smith", seed = 1): InventoryEngine {
  const engine = new InventoryEngine(catalogOf(recipe), { seed });
  ok(engine.createInventory("me", template));
  return engine;
}

function assertRefused(engine: InventoryEngine, code: string, place: unknown = me, id: unknown = "it"): void {
  const before = engine.items("me");
  const outcome = engine.craft(id as string, place as ContainerPlace);
  assert.deepEqual([outcome.ok || outcome.code, engine.items("me")], [code, before]);
}

const kindsIn = (engine: InventoryEngine, parent = "me") => engine.items(parent).map(({ kind }) => kind);

describe("craft", () => {
  it("takes inputs from nested bags, keeps a worn tool, and gives its changes its name", () => {
    const engine = workshop({ inputs: [any("wood/", 3)], tools: [some("hammer")], station: "tray" });
    put(engine, "hammer", left);
    const inner = put(engine, "bag", { parent: put(engine, "bag", right) });
    put(engine, "wood/soft/fir", { parent: inner }, 2);
    put(engine, "wood/oak", me, 2);
    const heard: string[] = [];
    for (const type of ["added", "removed", "changed"] as const) {
      engine.on(type, ({ item, reason }) => heard.push(`${type} ${item.kind} ${reason}`));
    }
    assert.deepEqual(ok(engine.craft("it", me)), engine.itemsIn({ ...me, container: "main" }));
    assert.deepEqual(heard, ["removed wood/oak craft", "changed wood/soft/fir craft", "added stool craft"]);
    assert.deepEqual(kindsIn(engine), ["hammer", "bag", "bag", "wood/soft/fir", "stool"]);
    assertRefused(engine, "not_enough");
  });

  it("names what is missing, as checkRecipes does", () => {
    const engine = workshop({ inputs: [any("wood", 3), some("wood/oak", 2)], tools: [some("hammer")] });
    put(engine, "wood/oak", me, 3);
    put(engine, "woodlouse", me, 3);
    const message = '"it" lacks 2 of any wood, 1 of hammer as a tool.';
    assert.deepEqual(engine.craft("it", me), { ok: false, code: "not_enough", message });
    const missing = [
      { filter: "wood", quantity: 2, tool: false },
      { kind: "hammer", quantity: 1, tool: true },
    ];
    assert.deepEqual(engine.checkRecipes(me), [{ recipe: engine.catalog.recipe("it"), missing, times: 0 }]);
  });

  it("refuses an unknown recipe or place, and arguments of the wrong type", () => {
    const engine = workshop({ inputs: [] });
    assertRefused(engine, "not_found", me, "constructor");
    assertRefused(engine, "bad_request", me, 7);
    assertRefused(engine, "bad_request", { ...me, slot: 0 });
    const unknown = { not_found: [{ parent: "you" }, { ...me, container: "attic" }], bad_request: [null, {}] };
    for (const [code, places] of Object.entries(unknown)) {
      for (const place of places) {
        assertRefused(engine, code, place);
        assert.deepEqual(engine.checkRecipes(place as ContainerPlace), []);
      }
    }
  });

  it("stays within its place, and out of containers that must be named", () => {
    const engine = workshop({ inputs: [some("wood/oak")], tools: [some("hammer")] });
    const secret = { ...me, container: "secret" };
    put(engine, "wood/oak", secret);
    const hammer = put(engine, "hammer", left);
    for (const place of [me, secret]) assertRefused(engine, "not_enough", place);
    ok(engine.move(hammer, secret));
    assert.deepEqual(engine.checkRecipes(secret)[0].missing, []);
    ok(engine.craft("it", secret));
    assert.deepEqual(layout(engine, "me"), ["stool secret:0", "hammer secret:1"]);
  });

  it("spares a worn item, and needs a second unit when a kind is both input and tool", () => {
    const engine = workshop({ inputs: [some("hammer")], tools: [some("hammer")] });
    const first = put(engine, "hammer", me);
    assertRefused(engine, "not_enough");
    ok(engine.move(first, left));
    const second = put(engine, "hammer", right);
    assertRefused(engine, "not_enough");
    ok(engine.move(second, { ...me, container: "main" }));
    ok(engine.craft("it", me));
    assert.deepEqual(layout(engine, "me"), ["hammer hands:Left", "stool main:0"]);
  });

  it("spares a bag that holds something, even if only the other inputs", () => {
    const engine = workshop({ inputs: [some("wood/oak"), some("bag")] });
    const full = put(engine, "bag", me);
    put(engine, "wood/oak", { parent: full });
    assertRefused(engine, "not_enough");
    const empty = put(engine, "bag", me);
    ok(engine.craft("it", me));
    assert.deepEqual([engine.item(full)?.kind, engine.item(empty)], ["bag", undefined]);
  });

  it("spares a locked item, which can still be a tool", async () => {
    const catalog = catalogOf({ inputs: [some("tonic")], tools: [some("tonic")] });
    const { room, plugin } = await startGame({ catalog, template: "smith" });
    const { inventory, own } = await join(room);
    const locked = give(plugin, "tonic", own);
    void inventory.use(locked.id);
    await until(inventory, () => inventory.isLocked(locked.id));
    for (const reads of [plugin, inventory]) {
      assert.deepEqual(reads.checkRecipes(own)[0].missing, [{ kind: "tonic", quantity: 1, tool: false }]);
    }
    assert.equal(plugin.craft("it", own).code, "not_enough");
    give(plugin, "tonic", own);
    const made = ok(plugin.craft("it", own));
    assert.deepEqual(plugin.items(own.parent), [locked, ...made]);
  });

  it("uses the space and the weight that the inputs free, and no more", () => {
    const trayFor = (...outputs: object[]) => {
      const engine = workshop({ inputs: [some("hammer", 2)], outputs }, "tray");
      put(engine, "hammer", me, 2);
      return engine;
    };
    const engine = trayFor(some("stool"));
    ok(engine.craft("it", me));
    assert.deepEqual(layout(engine, "me"), ["stool main:0,0"]);
    assertRefused(trayFor(some("anvil")), "too_heavy");
    assertRefused(trayFor(some("stool"), some("coin")), "no_space");
  });

  it("returns a stack once, as it ends up, and shares out huge quantities", () => {
    const most = 2 ** 32 - 1;
    const engine = workshop({
      inputs: [any("coin", most - 9), some("coin", 2)],
      outputs: [some("coin", 1), some("coin", 2)],
    });
    const purse = put(engine, "coin", me, most);
    const made = ok(engine.craft("it", me));
    assert.deepEqual([made, made[0].quantity], [[engine.item(purse)], 10]);
  });

  it("rolls each output as add does, under the state that the recipe gives", () => {
    const recipe = { inputs: [], outputs: [{ ...some("ring", 12), state: { maker: "me" } }] };
    const crafted = ok(workshop(recipe).craft("it", me));
    assert.deepEqual(crafted, ok(workshop(recipe).add("ring", me, { quantity: 12, state: { maker: "me" } })));
    assert.notDeepEqual(crafted, ok(workshop(recipe, "smith", 2).craft("it", me)));
  });

  it("moves a tool's claim aside when an input needs its units", () => {
    const engine = workshop({ inputs: [any("wood", 2)], tools: [any("wood/soft", 2)] });
    put(engine, "wood/soft/pine", me, 2);
    put(engine, "wood/soft/fir", left, 2);
    ok(engine.craft("it", me));
    assert.deepEqual(layout(engine, "me"), ["wood/soft/fir*2 hands:Left", "stool main:0"]);
  });
});

describe("craft with overlapping inputs and tools", () => {
  const KINDS = ["wood/oak", "wood/soft/pine", "wood/soft/fir", "woodlouse"];
  const FILTERS = ["wood", "wood/", "wood/soft", "wood/soft/", "wood/soft/fir"];
  interface Unit {
    kind: string;
    worn: boolean;
  }
  const fits = ({ kind, filter }: Ingredient, unit: Unit) =>
    filter === undefined ? unit.kind === kind : `${unit.kind}/`.startsWith(filter.replace(/\/?$/, "/"));
  const singly = <T extends { quantity: number }>(rows: readonly T[]): T[] =>
    rows.flatMap((row) => Array(row.quantity).fill(row));

  /** The fewest wanted units that go unmet, over every way to hand out the units. */
  function shortfall(wants: (Ingredient & { tool?: boolean })[], units: Unit[]): number {
    const known = new Map<number, number>();
    const from = (index: number, taken: number): number => {
      const [want, key] = [wants[index], taken * 64 + index];
      if (!want) return 0;
      if (known.has(key)) return known.get(key) as number;
      const ways = units.flatMap((unit, at) =>
        taken & (1 << at) || !fits(want, unit) || (unit.worn && !want.tool) ? [] : from(index + 1, taken | (1 << at)),
      );
      known.set(key, Math.min(1 + from(index + 1, taken), ...ways));
      return known.get(key) as number;
    };
    return from(0, 0);
  }

  it("agrees with brute force", () => {
    const quantity = fc.integer({ min: 1, max: 2 });
    const pile = fc.record({ kind: fc.constantFrom(...KINDS), quantity }, { noNullPrototype: true });
    const row = fc.oneof(pile, { weight: 3, arbitrary: fc.record({ filter: fc.constantFrom(...FILTERS), quantity }) });
    const cases = fc.record({
      inputs: fc.array(row, { minLength: 1, maxLength: 3 }),
      tools: fc.array(row, { maxLength: 2 }),
      loose: fc.array(pile, { minLength: 2, maxLength: 4 }),
      worn: fc.array(pile, { maxLength: 2 }),
    });
    const seen = { crafted: 0, refused: 0 };
    const property = fc.property(cases, ({ inputs, tools, loose, worn }) => {
      const engine = workshop({ inputs, tools });
      const bag = { parent: put(engine, "bag", me) };
      for (const [at, { kind, quantity }] of loose.entries()) put(engine, kind, at % 2 ? bag : me, quantity);
      for (const [at, { kind, quantity }] of worn.entries()) put(engine, kind, [left, right][at], quantity);
      const units = () =>
        singly(engine.items("me").filter(({ kind }) => KINDS.includes(kind))).map(({ kind, place }) => ({
          kind,
          worn: place.container === "hands",
        }));
      const toolWants = singly(tools).map((each) => ({ ...each, tool: true }));
      const short = shortfall([...singly(inputs), ...toolWants], units());
      const [{ missing }] = engine.checkRecipes(me);
      assert.equal(singly(missing).length, short);
      if (short > 0) assertRefused(engine, "not_enough");
      seen[short > 0 ? "refused" : "crafted"]++;

      for (const { kind, filter, quantity } of missing) {
        put(engine, kind ?? (engine.catalog.kindsMatching(filter).at(-1) as string), me, quantity);
      }
      const before = KINDS.map((kind) => engine.count("me", kind));
      ok(engine.craft("it", me));
      const gone = singly(
        KINDS.map((kind, at) => ({ kind, worn: false, quantity: before[at] - engine.count("me", kind) })),
      );
      assert.deepEqual([gone.length, shortfall(singly(inputs), gone)], [singly(inputs).length, 0], "the inputs went");
      assert.equal(shortfall(toolWants, units()), 0, "the tools stayed");
      assert.equal(units().filter((unit) => unit.worn).length, singly(worn).length, "what is worn stayed");
      assertInvariants(engine, ["me"]);
    });
    fc.assert(property, { seed: Number(process.env.SEED ?? 20260101), numRuns: Number(process.env.RUNS ?? 250) });
    assert.ok(seen.crafted > 50 && seen.refused > 50, JSON.stringify(seen));
  }).timeout(60_000);
});

import assert from "node:assert/strict";
import { createCatalog, defineFragment, InventoryEngine, matches } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { ok } from "./game.ts";

const curse = defineFragment({
  tag: "game/curse",
  settings: (z) => z.strictObject({}),
  state: (z) => z.object({ cursed: z.boolean().optional() }),
  serverOnly: ["cursed"],
});
const charges = defineFragment({
  tag: "game/charges",
  settings: (z) => z.strictObject({}),
  state: (z) => z.object({ charges: z.int().optional() }),
  worth: { charges: (_, left) => -left },
});

const item = (kind: string, tags = {}) => ({ kind, name: kind, tags });
const stackable = { "inventory/stackable": { maxStack: 5 } };
const gear = {
  "item/rarity": { weights: { common: 1, rare: 0, epic: 0 } },
  "item/affixes": {},
  "item/durability": {},
  "item/carriable": {},
  "item/foldable": { foldedSize: { w: 1, h: 1 } },
  "equipment/slot": { slots: ["Back"] },
  "game/curse": {},
};
const definitions = {
  rarities: Object.entries({ epic: 1, common: 50, rare: 10 }).map(([id, weight]) => ({ id, weight })),
  affixes: [{ id: "keen", attributes: { damage: 1 } }],
  items: [
    item("bow/long", gear),
    item("bow/short", gear),
    item("ore/tin", stackable),
    item("ore/iron", stackable),
    item("potion", { "item/consumable": { uses: 3 } }),
    item("wand", { "game/charges": {} }),
    item("bag", { "inventory/storage": { containers: { main: { slots: 9 } } } }),
    item("prize", { "item/rarity": {} }),
    item("dust", stackable),
  ],
  inventories: [
    {
      id: "hero",
      containers: { worn: { equipment: ["Back"] }, main: { slots: "unlimited" }, safe: { slots: 2, auto: false } },
    },
    { id: "tray", containers: { main: { slots: 2 } } },
  ],
};
const me = { parent: "me" };
const catalogOf = (recipe = {}) =>
  createCatalog(
    { ...definitions, recipes: [{ id: "it", inputs: [], outputs: [{ kind: "dust" }], ...recipe }] },
    { fragments: [curse, charges] },
  );

function start(recipe?: object, template = "hero", catalog = catalogOf(recipe)) {
  const engine = new InventoryEngine(catalog, { seed: 1 });
  ok(engine.createInventory("me", template));
  const give = (kind: string, state = {}, to: object = me, quantity = 1) =>
    ok(engine.add(kind, { ...me, ...to }, { state, quantity }))[0].id;
  const left = (...ids: string[]) => ids.map((id) => engine.item(id)?.quantity ?? 0);
  const refusalOf = (options: unknown, place = me) => {
    const before = engine.items("me");
    const outcome = engine.craft("it", place, options as never);
    assert.deepEqual(engine.items("me"), before);
    return outcome.ok || outcome.code;
  };
  return { engine, give, left, refusalOf };
}

describe("selectors", () => {
  it("count by kind, filter, value, list and range, in small and indexed inventories and in bags", () => {
    const { engine, give } = start();
    const bag = give("bag");
    give("bow/long", { rarity: "rare", durability: 20 });
    give("bow/short", { durability: 50, stolen: true }, { parent: bag });
    give("bow/short", { rarity: "epic" }, { slot: "Back" });
    const bows = (state?: object) => ({ filter: "bow/", state }) as never;
    const selectors = [
      bows(),
      { kind: "bow/short" },
      bows({ rarity: "rare" }),
      bows({ rarity: ["rare", "epic"] }),
      bows({ durability: { min: 20, max: 50 } }),
      bows({ durability: { min: 21 }, stolen: false }),
      { filter: "bo" },
    ];
    for (const filler of [1, 20]) {
      give("potion", {}, me, filler);
      assert.deepEqual(
        selectors.map((each) => engine.count("me", each)),
        [3, 2, 1, 2, 2, 1, 0],
      );
      assert.deepEqual(
        selectors.map((each) => engine.count(bag, each)),
        [1, 1, 0, 0, 1, 0, 0],
      );
    }
  });

  it("spend only what they pick, all or nothing", () => {
    const { engine, give, left } = start();
    const ids = [
      give("ore/tin", { purity: 1 }, me, 3),
      give("ore/iron", { purity: 8 }, me, 2),
      give("ore/tin", { purity: 9 }, me, 2),
    ];
    const pure = { filter: "ore/", state: { purity: { min: 5 } } };
    const message = '5 of any ore/ with {"purity":{"min":5}} are needed, and 4 can be spent.';
    assert.deepEqual(engine.spend(pure, me, { quantity: 5 }), { ok: false, code: "not_enough", message });
    ok(engine.spend(pure, me, { quantity: 3 }));
    assert.deepEqual(left(...ids), [3, 1, 0]);
  });

  it("are refused when malformed, and never see a secret", () => {
    const { engine, give } = start();
    const bow = engine.item(give("bow/long", { cursed: true }));
    const states = [
      [],
      { a: null },
      { a: [] },
      { a: {} },
      { a: { mni: 1 } },
      { a: { min: "1" } },
      { a: Number.NaN },
      { cursed: true },
    ];
    const bad = [
      {},
      { kind: "wand", filter: "bow/" },
      { kind: 1 },
      { kind: "wand", stat: {} },
      ...states.map((state) => ({ filter: "bow/", state })),
    ];
    for (const selector of bad as never[]) {
      assert.equal(engine.spend(selector, me).code, "bad_request", JSON.stringify(selector));
      assert.throws(() => engine.count("me", selector), TypeError);
    }
    assert.equal(engine.spend({ filter: "gun/" }, me).code, "not_found");
    assert.deepEqual(
      [true, false].map((cursed) => matches(engine.catalog, { filter: "bow/", state: { cursed } }, bow)),
      [false, true],
    );
    assert.throws(
      () => catalogOf({ tools: [{ filter: "bow/", state: { cursed: false } }] }),
      /state\.cursed.*serverOnly/,
    );
  });
});

describe("the order of spending", () => {
  const cheapestFirst = [
    { durability: 0 },
    { durability: 60, folded: true },
    { enchanted: 0 },
    { inHand: false },
    { durability: 1, engraving: "Mine" },
    { durability: 1, affixes: [{ id: "keen", attributes: { damage: 1 } }] },
    { durability: 1, rarity: "rare" },
    { durability: 1, rarity: "epic" },
  ];
  for (const verb of ["spend", "craft"]) {
    it(`has ${verb} take the worn down, the plain, the held, the custom and then the rare, across kinds`, () => {
      const { engine, give } = start({ inputs: [{ filter: "bow/" }] });
      const ids = cheapestFirst
        .toReversed()
        .map((state, index) => give(index % 2 ? "bow/short" : "bow/long", state))
        .reverse();
      ok(engine.setHand("me", ids[3]));
      for (const id of ids) {
        assert.ok(engine.item(id));
        ok(verb === "spend" ? engine.spend({ filter: "bow/" }, me) : engine.craft("it", me));
        assert.equal(engine.item(id), undefined);
      }
    });
  }

  it("takes the partly used first, goes by a fragment's worth, and ignores secrets", () => {
    const { engine, give, left } = start();
    const ids = [
      ...[give("potion"), give("potion", { usesRemaining: 1 })],
      ...[give("wand", { charges: 1 }), give("wand", { charges: 2 })],
      ...[give("bow/long", { cursed: true }), give("bow/long")],
    ];
    for (const kind of ["potion", "wand", "bow/long"]) ok(engine.spend(kind, me));
    assert.deepEqual(left(...ids), [1, 0, 1, 0, 0, 1]);
  });

  it("equals a plain sort of every stack, among many bags and as states change", () => {
    const catalog = catalogOf();
    const states = [{}, {}, { a: 1 }, { b: 1 }, { a: 1, b: 1 }];
    const step = fc.record({
      stack: fc.nat(),
      state: fc.constantFrom(...states),
      quantity: fc.integer({ min: 1, max: 9 }),
      b: fc.boolean(),
    });
    const stack = fc.tuple(fc.constantFrom(...states), fc.integer({ min: 1, max: 5 }));
    const property = fc.property(
      fc.array(stack, { minLength: 110, maxLength: 130 }),
      fc.array(step, { minLength: 12, maxLength: 12 }),
      (stacks, steps) => {
        const { engine, give } = start(undefined, "hero", catalog);
        for (const [state, quantity] of stacks) give("ore/tin", state, { parent: give("bag"), slot: 0 }, quantity);
        const ores = () => engine.items("me").filter(({ kind }) => kind === "ore/tin");
        for (const { stack, state, quantity, b } of steps) {
          ok(engine.setState(ores()[stack % ores().length].id, { a: undefined, b: undefined, ...state }));
          const selector = { kind: "ore/tin", ...(b && { state: { b: false } }) };
          const fields = (each) => Object.keys(each.state).length;
          const order = ores()
            .filter((each) => !b || !each.state.b)
            .sort((x, y) => fields(x) - fields(y) || x.quantity - y.quantity);
          let wanted = quantity;
          const expected = order.map((each) => {
            const units = Math.min(wanted, each.quantity);
            wanted -= units;
            return each.quantity - units;
          });
          ok(engine.can((tx) => tx.spend("ore/tin", me, { quantity: 20 })));
          ok(engine.spend(selector, me, { quantity }));
          assert.deepEqual(
            order.map(({ id }) => engine.item(id)?.quantity ?? 0),
            expected,
          );
        }
        assertInvariants(engine, ["me"]);
      },
    );
    fc.assert(property, { numRuns: 5, seed: 1 });
  });
});

describe("crafting by state", () => {
  it("counts no broken tool, and uses a broken item up before a sound one", () => {
    const { engine, give, left, refusalOf } = start({ inputs: [{ filter: "bow/" }], tools: [{ filter: "bow/" }] });
    const broken = [give("bow/long", { durability: 0 }), give("bow/long", { durability: 0 })];
    assert.equal(refusalOf({}), "not_enough");
    assert.deepEqual(engine.checkRecipes(me)[0].missing, [{ filter: "bow/", quantity: 1, tool: true }]);
    const sound = give("bow/long", { durability: 1 });
    ok(engine.craft("it", me, { times: 2 }));
    assert.deepEqual(left(...broken, sound), [0, 0, 1]);
  });

  it("keeps the rare one as the tool, and spares it if the rows can share out plain ones", () => {
    const sharp = { filter: "bow/", state: { durability: { min: 50 } } };
    const { engine, give, left } = start({
      inputs: [sharp, { filter: "bow/", state: { folded: false } }],
      tools: [{ kind: "bow/long" }],
    });
    const ids = [
      give("bow/long", { rarity: "rare" }),
      give("bow/long", { rarity: "rare" }),
      give("bow/long", { durability: 60 }),
      give("bow/long", { folded: true }),
    ];
    ok(engine.craft("it", me));
    assert.deepEqual(left(...ids), [1, 1, 0, 0]);
  });

  it("crafts many times or not at all, with one tool, and rolls each time afresh", () => {
    const { engine, give, refusalOf } = start({
      inputs: [{ filter: "ore/", quantity: 2 }],
      tools: [{ kind: "wand" }],
      outputs: [{ kind: "prize" }],
    });
    give("wand");
    give("ore/tin", {}, me, 61);
    assert.equal(engine.checkRecipes(me)[0].times, 30);
    assert.equal(refusalOf({ times: 31 }), "not_enough");
    for (const times of [0, 1.5, "2", null, 1001]) assert.equal(refusalOf({ times }), "bad_request");
    const made = ok(engine.craft("it", me, { times: 30 }));
    assert.deepEqual([made.length, engine.count("me", "ore/tin")], [30, 1]);
    assert.ok(new Set(made.map(({ state }) => state.rarity)).size > 1);

    const tray = start({ outputs: [{ kind: "prize", quantity: 2 }] }, "tray");
    assert.deepEqual(
      [tray.engine.checkRecipes(me)[0].times, tray.refusalOf({ times: 501 }), tray.refusalOf({ times: 2 })],
      [500, "bad_request", "no_space"],
    );
  });

  it("uses the chosen items first, and the least valuable for the rest", () => {
    const { engine, give, left } = start({
      inputs: [{ filter: "bow/", quantity: 2 }, { kind: "ore/tin" }],
      tools: [{ kind: "ore/tin" }],
    });
    const ids = [
      give("bow/long", { rarity: "rare" }),
      give("bow/long"),
      give("bow/short", { rarity: "epic" }, { container: "safe" }),
      give("ore/tin", {}, me, 2),
    ];
    ok(engine.craft("it", me, { using: [ids[2], ids[3], ids[2]] }));
    assert.deepEqual(left(...ids), [1, 0, 0, 1]);
  });

  it("never takes another item in place of a chosen one, nor a chosen one that it must not", () => {
    const { engine, give, refusalOf } = start({
      inputs: [{ filter: "bow/" }, { kind: "bag" }],
      tools: [{ filter: "bow/" }],
    });
    const [sound, full] = [give("bow/long"), give("bag")];
    give("bag");
    give("bow/long", { durability: 0 });
    const potion = give("potion", {}, { parent: full });
    assert.equal(refusalOf({ using: [sound] }), "not_enough");
    const worn = give("bow/long", {}, { slot: "Back" });
    ok(engine.createInventory("you", "hero"));
    const codes = [[worn], [full], [potion], [give("bag", {}, { parent: "you" })], ["none"], [1], sound].map((using) =>
      refusalOf({ using }),
    );
    assert.deepEqual(codes, [
      "not_accepted",
      "not_accepted",
      "not_accepted",
      "stale",
      "not_found",
      "bad_request",
      "bad_request",
    ]);
  });

  it("says exactly how many times rows that compete can be met", () => {
    const picks = fc.constantFrom(
      { kind: "ore/tin" },
      { filter: "ore/" },
      { filter: "ore/", state: { a: 1 } },
      { kind: "ore/iron", state: { a: false } },
    );
    const row = fc
      .tuple(picks, fc.integer({ min: 1, max: 3 }))
      .map(([selector, quantity]) => ({ ...selector, quantity }));
    const stack = fc.tuple(
      fc.constantFrom("ore/tin", "ore/iron"),
      fc.constantFrom({}, { a: 1 }),
      fc.integer({ min: 1, max: 12 }),
    );
    const recipes = fc.sample(
      fc.record({ inputs: fc.array(row, { minLength: 1, maxLength: 3 }), tools: fc.array(row, { maxLength: 1 }) }),
      { numRuns: 30, seed: 1 },
    );
    const catalog = createCatalog(
      { ...definitions, recipes: recipes.map((each, id) => ({ ...each, id: `r${id}`, outputs: [{ kind: "dust" }] })) },
      { fragments: [curse, charges] },
    );
    const property = fc.property(fc.array(stack, { minLength: 2, maxLength: 6 }), (stacks) => {
      const { engine, give } = start(undefined, "hero", catalog);
      for (const [kind, state, quantity] of stacks) give(kind, state, me, quantity);
      for (const { recipe, times, missing } of engine.checkRecipes(me)) {
        const attempt = (count: number) => engine.can((tx) => tx.craft(recipe.id, me, { times: count }));
        assert.equal(times === 0, missing.length > 0);
        if (times > 0) ok(attempt(times));
        assert.equal(attempt(times + 1).code, "not_enough");
      }
    });
    fc.assert(property, { numRuns: 15, seed: 1 });
  });
});

import assert from "node:assert/strict";
import { countdownsOf, createCatalog, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { catalog, HOUR, listed, MINUTE, START, timed } from "../support/timed-game.ts";
import { ok, put } from "./game.ts";

function start(template: string, game = catalog) {
  let now = START;
  const engine = new InventoryEngine(game, { clock: () => now, onError() {} });
  for (const id of ["player", template]) ok(engine.createInventory(id, id));
  const wait = (ms: number) => {
    now += ms;
  };
  const pass = (ms: number) => {
    wait(ms);
    return engine.runDue();
  };
  const at = (container?: string) => ({ parent: template, container });
  return { engine, wait, pass, at, has: (id = template) => listed(engine.items(id)) };
}

describe("an item whose time is up", () => {
  it("is not eaten, spent or crafted with, even before its step has run", () => {
    const { engine, wait, at } = start("crate");
    const meat = put(engine, "meat", at());
    put(engine, "loaner", at());
    const uses = () =>
      [
        engine.can((tx) => tx.consume(meat)),
        engine.can((tx) => tx.craft("roast", at(), { using: [meat] })),
        engine.can((tx) => tx.craft("roast", at())),
        engine.can((tx) => tx.spend("meat", at())),
        engine.can((tx) => tx.craft("beg", at())),
      ].map((outcome) => outcome.ok || outcome.code);
    const lacking = () =>
      engine.checkRecipes(at()).flatMap(({ recipe, missing }) => (missing.length > 0 ? recipe.id : []));
    wait(HOUR - 1);
    assert.deepEqual(
      [uses(), lacking()],
      [
        [true, true, true, true, true],
        ["brew", "cater", "cast"],
      ],
    );
    wait(1);
    assert.deepEqual(uses(), ["not_accepted", "not_accepted", "not_enough", "not_enough", "not_enough"]);
    assert.equal(lacking().length, catalog.recipes.length);
  });

  it("merges with nothing, which would make it usable again", () => {
    const { engine, pass, at, has } = start("larder");
    const old = put(engine, "meat", at());
    pass(100 * HOUR);
    assert.equal(has(), "meat", "the larder does not take what it becomes");
    const fresh = put(engine, "meat", { parent: "player" }, 3);
    const other = put(engine, "meat", at(), 2);
    assert.equal(engine.move(other, { ...at("main"), slot: 0 }).ok, false);
    put(engine, "meat", { ...at("main"), slot: 4 });
    ok(engine.sort(at()));
    assert.deepEqual([engine.item(old)?.quantity, engine.itemCount("larder")], [1, 2]);
    ok(engine.moveAll(at(), { parent: "player" }));
    pass(0);
    assert.deepEqual([has("player"), engine.item(fresh)?.state.spoilsAt], ["meat*6", engine.now() + HOUR]);
  });
});

describe("an absence", () => {
  it("is cut short for steps that renew themselves", () => {
    const turns = (kind: string, into: string) => ({
      kind,
      name: kind,
      tags: { "item/perishable": { lifeMs: 10, into } },
    });
    const game = createCatalog({ ...timed, items: [...timed.items, turns("day", "night"), turns("night", "day")] });
    const { engine, pass, at } = start("crate", game);
    put(engine, "day", at());
    assert.deepEqual([pass(365 * 24 * HOUR), engine.nextDueAt()], [10_001, engine.now() + 10]);
    assert.equal(pass(100), 10, "the next absence is caught up whole");
  });
});

describe("a carried station", () => {
  it("starts once its carrier can bear what it makes", () => {
    const { engine, pass, at, has } = start("crate");
    const fire = put(engine, "fire", at());
    put(engine, "coin", { parent: fire, container: "input" });
    put(engine, "wood", { parent: fire, container: "fuel" });
    ok(engine.setMaxWeight("crate", engine.weight("crate")));
    pass(HOUR);
    assert.equal(has(), "fire coin wood");
    ok(engine.setMaxWeight("crate", null));
    pass(2 * MINUTE);
    assert.deepEqual([has(), engine.nextDueAt()], ["fire roast*3", undefined]);
  });
});

describe("an inventory that is a station", () => {
  it("works as an item does, and only with its own recipes", () => {
    const { engine, pass, at, has } = start("kiln");
    const countdown = () => countdownsOf(catalog, engine.inventoryOf("kiln"), engine.now());
    put(engine, "herb", at("input"));
    put(engine, "coin", at("input"), 5);
    assert.deepEqual([pass(0), engine.nextDueAt()], [1, undefined]);
    assert.deepEqual(countdown(), [{ type: "ready", leftMs: MINUTE, paused: true, progress: 0 }]);
    put(engine, "wood", at("fuel"));
    pass(MINUTE / 4);
    assert.deepEqual(countdown(), [{ type: "ready", leftMs: 0.75 * MINUTE, paused: false, progress: 0.25 }]);
    pass(10 * MINUTE);
    assert.deepEqual([has(), countdown()[0]?.leftMs], ["herb coin*4 scope", undefined]);
    ok(engine.clear(at("output")));
    pass(10 * MINUTE);
    assert.deepEqual(countdown(), [{ type: "ready", leftMs: MINUTE / 2, paused: true, progress: 0.5 }]);
    ok(engine.clear(at()));
    pass(0);
    assert.deepEqual([engine.inventoryOf("kiln")?.work, engine.nextDueAt()], [undefined, undefined]);
    assertInvariants(engine, ["kiln"]);
  });

  it("is not woken by what is taken back, and stops when it is deleted", () => {
    const { engine, at } = start("kiln");
    ok(engine.can((tx) => tx.add("coin", at("input"))));
    assert.deepEqual([engine.inventoryOf("kiln")?.work, engine.nextDueAt()], [undefined, undefined]);
    put(engine, "coin", at("input"));
    assert.equal(engine.nextDueAt(), START);
    ok(engine.deleteInventory("kiln"));
    assert.equal(engine.nextDueAt(), undefined);
  });

  it("is checked when the catalog loads", () => {
    const load = (kiln: object) => () =>
      createCatalog({
        ...timed,
        inventories: timed.inventories.map((each) => (each.id === "kiln" ? { ...each, ...kiln } : each)),
      });
    assert.throws(load({ station: { fuel: "fuell" } }), /station\.fuel names "fuell".*"fuel"/);
    assert.throws(load({ station: undefined }), /"kiln", which matches .* no template that has a "station"/);
  });
});

import assert from "node:assert/strict";
import { createCatalog } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { assertAssembled, catalog, FULL_RIFLE, newEngine, on, sizeOf } from "./armoury.ts";
import { ok, put } from "./game.ts";

const [player, heap] = [{ parent: "player" }, { parent: "heap" }];
const at = (x, y) => ({ ...player, container: "main", x, y });
const gear = { ...player, container: "gear" };
const everything = (reads) => ["player", "heap"].flatMap((id) => reads.items(id));
const picture = (reads) => everything(reads).map((item) => [item, reads.catalog.derive(item)]);

let engine = newEngine();
const attach = (kind, parent, container) => put(engine, kind, { parent, container });
const find = (kind) => everything(engine).find((item) => item.kind === kind).id;

function refused(code, verb) {
  const before = picture(engine);
  assert.equal(verb().code, code);
  assert.deepEqual(picture(engine), before);
}

describe("attachments", () => {
  beforeEach(() => {
    engine = newEngine();
  });

  it("grow their parent by the largest on each side, plus the additive ones, at any depth", () => {
    const rifle = put(engine, "rifle", at(0, 0));
    const barrel = attach("barrel", rifle, "barrel");
    const brake = attach("muzzle/brake", barrel, "muzzle");
    assert.equal(sizeOf(engine, rifle), "4x1");
    ok(engine.remove(brake));
    attach("muzzle/silencer", barrel, "muzzle");
    attach("magazine", rifle, "well");
    assert.deepEqual([sizeOf(engine, rifle), engine.cellsOf(rifle).length], ["5x2", 10]);
    ok(engine.fold(rifle, true));
    assert.equal(sizeOf(engine, rifle), "4x2");
    ok(engine.move(barrel, heap));
    assert.deepEqual([sizeOf(engine, rifle), sizeOf(engine, barrel)], ["2x2", "3x1"]);
  });

  it("tell of the parent's new size as a change, whose records keep their own sizes", () => {
    const rifle = put(engine, "rifle", at(0, 0));
    const heard = [];
    engine.on("changed", ({ before, item }) => heard.push([item.id, catalog.sizeOf(before).w, catalog.sizeOf(item).w]));
    attach("sight/dot", rifle, "rail");
    attach("stock/wood", rifle, "stock");
    assert.deepEqual(heard, [[rifle, 3, 4]]);
    assert.deepEqual(engine.item(rifle).state, { durability: 100 });
  });

  it("are refused where the parent has no room to grow, by every route", () => {
    const rifle = put(engine, "rifle", at(0, 0));
    put(engine, "brick", at(3, 0));
    const [wire, wood] = [attach("stock/wire", rifle, "stock"), put(engine, "stock/wood", heap)];
    refused("occupied", () => engine.swap(wire, wood));
    ok(engine.remove(wire));
    const mount = { parent: rifle, container: "stock" };
    refused("occupied", () => engine.move(wood, mount));
    refused("occupied", () => engine.move(wood, { ...mount, slot: 0 }));
    refused("occupied", () => engine.add("stock/wood", mount));
    assert.equal(ok(engine.moveAll(heap, mount)).length, 1);
  });

  it("can be taken off onto the cells that this frees", () => {
    const [{ id }] = ok(engine.add(FULL_RIFLE, at(0, 0)));
    ok(engine.move(find("muzzle/silencer"), at(5, 0)));
    assert.equal(sizeOf(engine, id), "5x2");
    refused("occupied", () => engine.move(find("stock/wood"), { ...at(4, 0), rot: 0 }));
  });

  it("conflict whichever comes first, and with the outermost item", () => {
    const rifle = put(engine, "rifle", heap);
    refused("conflict", () => engine.add("sight/huge", { parent: rifle, container: "rail" }));
    const wire = attach("stock/wire", rifle, "stock");
    const [barrel] = ok(engine.add({ kind: "barrel", contents: [on("muzzle", "muzzle/silencer")] }, heap));
    refused("conflict", () => engine.move(barrel.id, { parent: rifle, container: "barrel" }));
    ok(engine.move(wire, heap));
    ok(engine.move(barrel.id, { parent: rifle, container: "barrel" }));
    refused("conflict", () => engine.move(wire, { parent: rifle, container: "stock", slot: 0 }));
  });

  it("never go on by themselves, or come off by moveAll or spend", () => {
    const [{ id }] = ok(engine.add(FULL_RIFLE, heap));
    refused("not_accepted", () => engine.add("sight/dot", { parent: id }));
    refused("not_enough", () => engine.spend("stock/wood", heap));
    ok(engine.moveAll({ parent: id }, player));
    assert.equal(engine.partsOf(id).length, 4);
    const containers = { rail: { slots: 1, attachment: true, auto: true } };
    const items = [{ kind: "gun", name: "Gun", tags: { "inventory/storage": { containers } } }];
    assert.throws(() => createCatalog({ items }), /auto.*cannot be true/);
  });

  it("have a new item placed where it fits whole", () => {
    put(engine, "knife", at(4, 0));
    const [rifle] = ok(engine.add(FULL_RIFLE, player));
    assert.deepEqual([rifle.place.x, rifle.place.y, catalog.sizeOf(rifle)], [0, 1, { w: 6, h: 2 }]);
    ok(engine.remove(rifle.id));
    assert.deepEqual(ok(engine.add("rifle", player, { contents: FULL_RIFLE.contents }))[0].place, rifle.place);
    refused("no_space", () => engine.add(FULL_RIFLE, player));
  });

  it("count towards bonuses unless they or their parent are broken, and what they hold does not", () => {
    const [{ id }] = ok(engine.add(FULL_RIFLE, gear));
    put(engine, "round", { parent: find("magazine") });
    attach("sight/dot", id, "rail");
    assert.deepEqual(engine.bonuses("player").attributes, { aim: 2, damage: 10, noise: -5 });
    assert.ok(!engine.partsOf(id).some(({ kind }) => kind === "round"));
    ok(engine.damage(find("muzzle/silencer"), 100));
    assert.deepEqual(engine.bonusesOf(id).attributes, { aim: 2, damage: 10 });
    ok(engine.damage(id, 100));
    assert.deepEqual(engine.bonuses("player").attributes, {});
  });
});

describe("bonuses of several items", () => {
  beforeEach(() => {
    engine = newEngine();
  });

  it("count what is in hand in place of what is worn in its slot", () => {
    put(engine, "rifle", gear);
    ok(engine.setHand("player", put(engine, "knife", player)));
    assert.deepEqual(engine.bonuses("player").attributes, { damage: 3 });
    ok(engine.setHand("player", put(engine, "torch", player)));
    assert.deepEqual(engine.bonuses("player").attributes, { damage: 10, light: 1 });
  });

  it("grow with the sound pieces of a set that are worn", () => {
    const warmth = () => engine.bonuses("player").attributes.warmth;
    const hood = put(engine, "hood", gear);
    const boots = put(engine, "boots", player);
    assert.equal(warmth(), undefined);
    put(engine, "coat", gear);
    assert.equal(warmth(), 5);
    ok(engine.move(boots, gear));
    assert.deepEqual([warmth(), engine.bonuses("player").abilities], [6, ["howl"]]);
    ok(engine.damage(hood, 100));
    assert.equal(warmth(), 5);
  });
});

describe("a game's own contents hooks", () => {
  beforeEach(() => {
    engine = newEngine();
  });

  it("make the engine pass over a bag that cannot grow, or refuses the item", () => {
    ok(engine.setMaxWeight("player", null));
    const sack = put(engine, "sack", at(0, 0));
    const box = put(engine, "box", at(5, 2));
    put(engine, "knife", { ...player, container: "main" }, 16);
    put(engine, "round", player, 4);
    assert.deepEqual([engine.count(sack, "round"), engine.count(box, "round")], [2, 2]);
    ok(engine.clear({ parent: sack }));
    put(engine, "brick", player, 2);
    assert.deepEqual([engine.count(sack, "brick"), engine.count(box, "brick")], [1, 1]);
    refused("conflict", () => engine.add("brick", { parent: sack }));
  });

  it("hold weight limits to the weight that they give", () => {
    const purse = put(engine, "purse", player);
    put(engine, "brick", { parent: purse }, 4);
    assert.deepEqual([engine.weight("player"), engine.weight(purse)], [800, 1600]);
    const [first, second] = engine.items(purse);
    ok(engine.move(first.id, at(3, 0)));
    refused("too_heavy", () => engine.move(second.id, at(4, 0)));
    ok(engine.setMaxWeight("player", 100));
    ok(engine.move(first.id, { parent: purse }));
    assert.equal(engine.weight("player"), 800);
  });

  it("hold under random verbs, as do attachments", () => {
    const reached = new Map();
    const dice = fc.array(fc.noBias(fc.nat(2 ** 20)), { minLength: 12, maxLength: 12 });
    const property = fc.property(fc.array(dice, { minLength: 80, maxLength: 80 }), (steps) => {
      engine = newEngine();
      ok(engine.setMaxWeight("player", 300));
      for (const thrown of steps) {
        let next = 0;
        const pick = (list) => list[thrown[next++ % thrown.length] % list.length];
        const items = everything(engine);
        const item = pick(items) ?? { id: "none", kind: "rifle" };
        const kind = pick([...catalog.items.map((each) => each.kind), "round", "round", "sack", "purse", "brick"]);
        const target = (of) => {
          const homes = items.flatMap(({ id }) =>
            engine
              .containers(id)
              .filter(({ accepts }) => accepts.length === 0 || accepts.some((filter) => of.startsWith(filter)))
              .map(({ name }) => ({ parent: id, container: name })),
          );
          const home = pick(homes) ?? heap;
          return pick([home, home, home, player, player, heap, at(pick([0, 1, 2, 3, 4, 5]), pick([0, 1, 2]))]);
        };
        const [verb, ...args] = pick([
          () => ["add", kind, target(kind), { quantity: kind === "round" ? pick([2, 7]) : 1 }],
          () => ["add", kind, target(kind)],
          () => ["add", pick([FULL_RIFLE, { kind: "rifle" }]), target("rifle")],
          () => ["move", item.id, target(item.kind)],
          () => ["move", item.id, target(item.kind)],
          () => ["swap", item.id, pick(items)?.id],
          () => ["split", item.id, { quantity: 1 }],
          () => [
            "moveAll",
            ...pick([
              [heap, player],
              [player, heap],
              [{ parent: item.id }, player],
              [heap, { parent: item.id }],
            ]),
          ],
          () => ["sort", pick([player, { parent: item.id }])],
          () => ["fold", pick(items.filter((each) => each.kind === "rifle"))?.id, pick([true, false])],
          () => ["equip", item.id, { on: player }],
          () =>
            pick([
              ["remove", item.id],
              ["spend", "round", player],
            ]),
        ])();
        const before = picture(engine);
        const predicted = engine.can((tx) => tx[verb](...args));
        assert.deepEqual(picture(engine), before, "a dry run leaves no trace");
        const outcome = engine[verb](...args);
        assert.deepEqual(outcome, predicted);
        if (!outcome.ok) assert.deepEqual(picture(engine), before, "a refusal leaves no trace");
        const units = (list) => list.reduce((sum, { quantity }) => sum + quantity, 0);
        if (!["add", "remove", "spend"].includes(verb)) assert.equal(units(everything(engine)), units(items));
        assert.ok(engine.weight("player") <= 300);
        assertInvariants(engine, ["player", "heap"]);
        for (const id of ["player", "heap"]) assertAssembled(engine, id);
        const what = outcome.ok ? verb : outcome.code;
        reached.set(what, (reached.get(what) ?? 0) + 1);
      }
    });
    fc.assert(property, { seed: Number(process.env.SEED ?? 18), numRuns: Number(process.env.RUNS ?? 25) });
    const wanted = "add move swap split moveAll sort fold equip remove conflict occupied too_heavy no_space".split(" ");
    assert.deepEqual(
      wanted.filter((what) => !reached.has(what)),
      [],
    );
  });
});

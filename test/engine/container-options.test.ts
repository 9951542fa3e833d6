import assert from "node:assert/strict";
import { createCatalog, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { ok, put } from "./game.ts";

const stack = (kind: string, maxStack: number) => ({ kind, name: kind, tags: { "inventory/stackable": { maxStack } } });
const holder = (kind: string, main: object) => ({
  kind,
  name: kind,
  tags: { "inventory/storage": { containers: { main } } },
});
const catalog = createCatalog({
  items: [
    ...[stack("ammo/ball", 60), stack("ammo/tracer", 60), stack("arrow", 10), stack("coin", 100)],
    holder("magazine", { slots: "unlimited", accepts: ["ammo"], maxUnits: 30, ordered: true }),
    holder("stub", { slots: 4, maxUnits: 10 }),
    holder("clip", { slots: 3, ordered: true }),
    holder("board", { grid: { w: 2, h: 2 }, ordered: true }),
    holder("quiver", { slots: 2, accepts: ["arrow"], preferred: true }),
    holder("sack", { slots: "unlimited" }),
  ],
  inventories: [
    {
      id: "hero",
      containers: {
        pack: { slots: "unlimited" },
        wallet: { slots: 2, accepts: ["coin"], preferred: true, maxUnits: 150 },
        locker: { slots: 2, auto: false },
      },
    },
    { id: "heap", containers: { main: { slots: "unlimited" } } },
    { id: "tin", containers: { main: { slots: 4, maxUnits: 5 } } },
  ],
});
const [hero, heap, tin] = [{ parent: "hero" }, { parent: "heap" }, { parent: "tin" }];

describe("a container's option", () => {
  let engine: InventoryEngine;
  const bag = (kind: string, to = hero) => ({ parent: put(engine, kind, to) });
  const list = (area: { parent: string; container?: string }) =>
    engine.itemsIn(area).map(({ kind, quantity }) => `${kind.replace("ammo/", "")}*${quantity}`);
  const load = (to: { parent: string }, ...rounds: [string, number][]) =>
    rounds.map(([kind, quantity]) => put(engine, `ammo/${kind}`, to, quantity));

  beforeEach(() => {
    engine = new InventoryEngine(catalog);
    for (const id of ["hero", "heap", "tin"]) ok(engine.createInventory(id, id));
  });
  afterEach(() => assertInvariants(engine, ["hero", "heap", "tin"]));

  describe("maxUnits", () => {
    for (const [how, place] of Object.entries({ item: {}, container: { container: "main" }, slot: { slot: 0 } })) {
      it(`lets a move to the ${how} load what fits, and refuses to add more`, () => {
        const [magazine, [balls]] = [bag("magazine"), load(heap, ["ball", 60])];
        const to = { ...magazine, ...place };
        assert.equal(engine.add("ammo/ball", to, { quantity: 31 }).code, "no_space");
        ok(engine.move(balls, to, { quantity: 10 }));
        assert.equal(engine.add("ammo/ball", to, { quantity: 21 }).code, "no_space");
        ok(engine.move(balls, to));
        assert.deepEqual([list(magazine), list(heap)], [["ball*30"], ["ball*30"]]);
        assert.equal(engine.move(balls, to).code, "no_space");
      });
    }

    it("bounds split, swap and moveAll, and lets a full container be rearranged", () => {
      const magazine = bag("magazine");
      const [[loaded], [many, few]] = [load(magazine, ["ball", 25]), load(heap, ["tracer", 60], ["ball", 28])];
      for (const to of [magazine, { ...magazine, slot: 3 }]) {
        assert.equal(engine.split(many, { quantity: 6, to }).code, "no_space");
      }
      assert.equal(engine.swap(loaded, many).code, "no_space");
      ok(engine.swap(loaded, few));
      ok(engine.moveAll(heap, magazine));
      ok(engine.split(few, { quantity: 4 }));
      ok(engine.move(few, { ...magazine, slot: 5 }));
      assert.deepEqual(list(magazine), ["ball*4", "ball*26"]);
    });

    it("keeps a move to a whole inventory all or nothing, and overflows from a full container", () => {
      const [balls] = load(heap, ["ball", 6]);
      assert.equal(engine.move(balls, tin).code, "no_space");
      ok(engine.add("coin", hero, { quantity: 170 }));
      assert.deepEqual(list(hero), ["coin*20", "coin*100", "coin*50"]);
    });

    it("holds for an item that becomes a smaller one", () => {
      const magazine = bag("magazine");
      load(magazine, ["ball", 8], ["tracer", 8]);
      ok(engine.transform(magazine.parent, "stub"));
      assert.deepEqual([list(magazine), list(hero)], [["ball*8"], ["stub*1", "tracer*8"]]);
    });

    it("counts right after a rollback", () => {
      const magazine = bag("magazine");
      const [balls] = load(magazine, ["ball", 20]);
      ok(engine.can((tx) => [tx.remove(balls, { quantity: 5 }), tx.add("ammo/tracer", magazine, { quantity: 15 })]));
      assert.equal(engine.add("ammo/ball", magazine, { quantity: 11 }).code, "no_space");
      load(magazine, ["ball", 10]);
    });
  });

  describe("ordered", () => {
    const MIXED = ["ball*3", "tracer*1", "ball*4"];
    const mixed = (kind = "magazine") => {
      const magazine = bag(kind);
      return { magazine, ids: load(magazine, ["ball", 3], ["tracer", 1], ["ball", 2], ["ball", 2]) };
    };

    it("merges only into the last stack, and is left alone by sort", () => {
      const { magazine } = mixed();
      ok(engine.sort(magazine));
      assert.deepEqual(list(magazine), MIXED);
      const board = bag("board");
      const coin = put(engine, "coin", { ...board, x: 1, y: 1 });
      ok(engine.sort(board));
      assert.equal(engine.item(coin)?.place.x, 1);
    });

    it("adds after the last item and not in a gap", () => {
      const { magazine, ids } = mixed("clip");
      ok(engine.remove(ids[0]));
      assert.equal(engine.add("ammo/tracer", magazine).code, "no_space");
      ok(engine.remove(ids[2]));
      load(magazine, ["ball", 1]);
      assert.deepEqual(list(magazine), ["tracer*1", "ball*1"]);
    });

    it("keeps the order through moveAll, and through a split of an earlier stack", () => {
      const [{ magazine, ids }, other] = [mixed(), bag("magazine")];
      ok(engine.moveAll(magazine, other));
      assert.deepEqual(list(other), MIXED);
      ok(engine.split(ids[0], { quantity: 1 }));
      assert.deepEqual(list(other), ["ball*2", "tracer*1", "ball*4"]);
    });

    it("is spent from its end, after what lies loose", () => {
      const { magazine } = mixed();
      ok(engine.spend("ammo/ball", magazine, { quantity: 2 }));
      assert.deepEqual(list(magazine), ["ball*3", "tracer*1", "ball*2"]);
      put(engine, "ammo/ball", { ...hero, container: "pack" }, 9);
      ok(engine.spend("ammo/ball", hero, { quantity: 12 }));
      assert.deepEqual(list(magazine), ["ball*2", "tracer*1"]);
    });
  });

  describe("preferred", () => {
    it("takes its kinds first, from inside bags and ahead of open stacks elsewhere", () => {
      put(engine, "arrow", hero, 3);
      const quiver = bag("quiver", bag("sack"));
      put(engine, "arrow", hero, 4);
      ok(engine.move(put(engine, "arrow", heap, 10), hero));
      ok(engine.add("arrow", heap, { quantity: 8 }));
      ok(engine.moveAll(heap, hero));
      assert.deepEqual(
        [list(quiver), list(hero)],
        [
          ["arrow*10", "arrow*10"],
          ["arrow*5", "sack*1"],
        ],
      );
    });

    it("gives way to a named container, is not reached through a manual one, and can be emptied", () => {
      const [hidden, quiver] = [bag("quiver", { ...hero, container: "locker" } as typeof hero), bag("quiver")];
      put(engine, "arrow", { ...hero, container: "pack" }, 2);
      put(engine, "arrow", hero, 5);
      assert.deepEqual([list(hidden), list(quiver)], [[], ["arrow*5"]]);
      assert.deepEqual(ok(engine.moveAll(quiver, hero)), []);
      assert.deepEqual(list({ ...hero, container: "pack" }), ["quiver*1", "arrow*7"]);
    });

    it("is found among many bags as they fill, empty and leave", () => {
      const sacks = ok(engine.add("sack", hero, { quantity: 60 }));
      const quivers = [50, 20, 35].map((at) => bag("quiver", { parent: sacks[at].id }));
      const counts = () => quivers.map(({ parent }) => engine.count(parent, "arrow"));
      put(engine, "arrow", hero, 25);
      assert.deepEqual(counts(), [0, 20, 5]);
      ok(engine.clear(quivers[1]));
      put(engine, "arrow", hero, 18);
      assert.deepEqual(counts(), [0, 3, 20]);
      ok(engine.move(sacks[20].id, heap));
      put(engine, "arrow", hero, 21);
      assert.deepEqual([counts(), engine.count("hero", "arrow")], [[20, 3, 20], 41]);
    });
  });

  it("is refused where it could mean nothing", () => {
    for (const [main, message] of [
      [{ slots: 1, fixed: true }, /fixed applies only to/],
      [{ equipment: true, ordered: true }, /ordered does not apply/],
      [{ equipment: true, preferred: true }, /preferred needs/],
      [{ slots: 1, auto: false, preferred: true }, /preferred needs/],
      [{ slots: 1, maxUnits: 0 }, /maxUnits/],
    ] as const) {
      assert.throws(() => createCatalog({ items: [holder("box", main)] }), message);
    }
  });
});

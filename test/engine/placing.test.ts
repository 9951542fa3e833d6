import assert from "node:assert/strict";
import type { InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { crate, heap, hero, INVENTORIES, layout, newEngine, ok, put, refused, shelf } from "./game.ts";

describe("placing", () => {
  let engine: InventoryEngine;
  beforeEach(() => {
    engine = newEngine();
  });
  afterEach(() => assertInvariants(engine, INVENTORIES));

  describe("in a grid", () => {
    for (const [rot, x, y] of [
      [0, 3, 1],
      [90, 1, 3],
      [180, 3, 1],
      [270, 1, 3],
    ] as const) {
      it(`covers the right cells at ${rot} degrees`, () => {
        const pole = put(engine, "pole", { ...crate, x: 1, y: 1, rot });
        assert.deepEqual(engine.item(pole)?.place, { parent: "crate", container: "main", x: 1, y: 1, rot });
        assert.deepEqual(
          [engine.itemAt({ ...crate, x, y })?.id, engine.itemAt({ ...crate, x: y, y: x })],
          [pole, undefined],
        );
        refused(engine, "occupied", () => engine.add("key", { ...crate, x, y }));
      });
    }

    it("refuses what leaves the bounds", () => {
      for (const [x, y] of [
        [-1, 0],
        [0, -1],
        [3, 0],
        [0, 3],
        [2 ** 53, 0],
      ]) {
        refused(engine, "out_of_bounds", () => engine.add("shield", { ...crate, x, y }));
      }
    });

    it("turns an item only if it must, and never against a given rot", () => {
      put(engine, "pole", crate);
      refused(engine, "out_of_bounds", () => engine.add("pole", { ...crate, x: 3, y: 0, rot: 0 }));
      ok(engine.add("pole", crate, { quantity: 4 }));
      assert.deepEqual(layout(engine, "crate").slice(0, 3), ["pole main:0,0", "pole main:3,0 r90", "pole main:0,1"]);
      refused(engine, "no_space", () => engine.add("pole", { ...hero, rot: 90 }));
    });

    it("stores -0 as 0", () => {
      put(engine, "key", { ...crate, x: -0, y: -0, rot: -0 });
      put(engine, "key", { ...crate, rot: -0 });
      put(engine, "key", { ...shelf, slot: -0 });
      const places = [...engine.items("crate"), ...engine.items("shelf")].map(({ place }) => place);
      assert.deepEqual(places, JSON.parse(JSON.stringify(places)));
    });

    it("takes the folded size from an item's state", () => {
      ok(engine.add("pole", { ...crate, x: 3, y: 3 }, { state: { folded: true } }));
      assert.deepEqual(layout(engine, "crate"), ["pole main:3,3"]);
    });

    it("finds the same first fits as trying every cell", () => {
      const clutter = fc.array(fc.tuple(fc.constantFrom("key", "pole", "shield"), fc.nat(3), fc.nat(3)), {
        maxLength: 5,
      });
      const property = fc.property(clutter, fc.constantFrom("brick", "pole", "shield"), (obstacles, kind) => {
        const [searched, tried] = [newEngine(), newEngine()];
        for (const [each, x, y] of obstacles) for (const one of [searched, tried]) one.add(each, { ...crate, x, y });
        for (const rot of [0, 90] as const) {
          for (let cell = 0; cell < 16; cell++) tried.add(kind, { ...crate, x: cell % 4, y: cell >> 2, rot });
        }
        const quantity = tried.count("crate", kind) - searched.count("crate", kind);
        if (quantity > 0) ok(searched.add(kind, crate, { quantity }));
        assert.deepEqual(layout(searched, "crate"), layout(tried, "crate"));
        refused(searched, "no_space", () => searched.add(kind, crate));
      });
      fc.assert(property, { seed: 1, numRuns: 200 });
    });
  });

  describe("in a slot list", () => {
    it("is sparse, ignores size, and fills the lowest gap", () => {
      for (const slot of [2 ** 31 - 1, 1]) put(engine, "key", { ...heap, slot });
      ok(engine.add("shield", heap, { quantity: 2 }));
      assert.deepEqual(layout(engine, "heap"), ["shield main:0", "key main:1", "shield main:2", "key main:2147483647"]);
      refused(engine, "occupied", () => engine.add("hat", { ...heap, slot: 1 }));
      for (const slot of [-1, 2 ** 31]) refused(engine, "out_of_bounds", () => engine.add("hat", { ...heap, slot }));
    });

    it("unlocks slots at run time", () => {
      refused(engine, "no_space", () => engine.add("key", shelf, { quantity: 4 }));
      refused(engine, "out_of_bounds", () => engine.add("key", { ...shelf, slot: 3 }));
      ok(engine.setSlots(shelf, 4));
      assert.equal(ok(engine.add("key", shelf, { quantity: 4 })).length, 4);
      assert.deepEqual(engine.inventoryOf("shelf")?.unlockedSlots, { main: 4 });
    });

    it("keeps what lies in a slot that it locks, and lets nothing join it", () => {
      const bolts = put(engine, "ammo/bolt", { ...shelf, slot: 2 }, 4);
      ok(engine.setSlots(shelf, 1));
      refused(engine, "out_of_bounds", () => engine.add("ammo/bolt", { ...shelf, slot: 2 }));
      put(engine, "ammo/bolt", shelf);
      assert.deepEqual(layout(engine, "shelf"), ["ammo/bolt main:0", "ammo/bolt*4 main:2"]);
      ok(engine.move(bolts, shelf));
      assert.deepEqual(layout(engine, "shelf"), ["ammo/bolt*5 main:0"]);
    });

    it("resizes one item's list, and the size travels with the item", () => {
      const [rig, other] = ok(engine.add("rig", crate, { quantity: 2 })).map(({ id }) => id);
      ok(engine.setSlots({ parent: rig, container: "loops" }, "unlimited"));
      ok(engine.move(rig, heap));
      put(engine, "key", { parent: rig, container: "loops", slot: 99 });
      refused(engine, "out_of_bounds", () => engine.add("key", { parent: other, container: "loops", slot: 2 }));
      for (const area of [{ parent: rig }, crate]) refused(engine, "bad_request", () => engine.setSlots(area, 1));
    });
  });

  describe("in equipment", () => {
    it("takes only what is worn there", () => {
      put(engine, "hat", { ...hero, slot: "Head" });
      refused(engine, "occupied", () => engine.add("hat", { ...hero, slot: "Head" }));
      refused(engine, "not_accepted", () => engine.add("hat", { ...hero, slot: "Legs" }));
      refused(engine, "not_accepted", () => engine.add("key", { ...hero, container: "gear" }));
      refused(engine, "out_of_bounds", () => engine.add("hat", { ...hero, slot: "Tail" }));
    });

    it("equips only when asked, in the order of the item's slots", () => {
      put(engine, "hat", hero);
      ok(engine.add("rig", { ...hero, container: "gear" }, { quantity: 2 }));
      assert.deepEqual(layout(engine, "hero"), ["rig gear:Body", "rig gear:Frontpack", "hat pockets:0,0"]);
      assert.equal(engine.itemAt({ ...hero, slot: "Frontpack" })?.id, "i.1");
      refused(engine, "no_space", () => engine.add("rig", { ...hero, container: "gear" }));
    });
  });

  describe("by search", () => {
    it("obeys filters at a slash, with excludes winning, for direct contents only", () => {
      const quiver = { parent: put(engine, "rig", crate), container: "quiver" };
      put(engine, "ammo/bolt", quiver);
      for (const kind of ["ammo/flare", "ammobox/tin", "key"]) {
        refused(engine, "not_accepted", () => engine.add(kind, quiver));
        refused(engine, "not_accepted", () => engine.add(kind, { ...quiver, x: 0, y: 1 }));
      }
    });

    it("tops up first, then overflows from outer containers into bags, worn ones too", () => {
      const pack = put(engine, "pack", { ...hero, slot: "Backpack" });
      put(engine, "ammo/bolt", { parent: pack, x: 2, y: 2 }, 4);
      ok(engine.add("ammobox/tin", hero, { quantity: 7 }));
      const arrived = ok(engine.add("ammo/bolt", hero, { quantity: 19 }));
      assert.deepEqual(
        arrived.map(({ quantity, place }) => [quantity, place.parent]),
        [
          [10, pack],
          [10, "hero"],
          [3, pack],
        ],
      );
    });

    for (const bags of [3, 40]) {
      it(`tops up in reading order, outer stacks first, among ${bags} bags`, () => {
        const sacks = ok(engine.add("sack", heap, { quantity: bags })).map(({ id }) => id);
        const deep = put(engine, "ammo/bolt", { parent: put(engine, "sack", { parent: sacks[0] }), slot: 0 }, 9);
        const inner = sacks.toReversed().map((parent) => put(engine, "ammo/bolt", { parent, slot: 5 }, 9));
        const outer = [99, 98].map((slot) => put(engine, "ammo/bolt", { ...heap, slot }, 9));
        const arrived = ok(engine.add("ammo/bolt", heap, { quantity: bags + 3 })).map(({ id }) => id);
        assert.deepEqual(arrived, [...outer.reverse(), ...inner.reverse(), deep]);
      });
    }

    it("stays within a container that is named", () => {
      ok(engine.add("sack", shelf, { quantity: 3 }));
      refused(engine, "no_space", () => engine.add("key", { ...shelf, container: "main" }));
      assert.equal(engine.item(put(engine, "key", shelf))?.place.parent, "i.0");
    });

    it('passes over "auto": false, and all that is inside it', () => {
      const secret = { ...hero, container: "secret" };
      put(engine, "ammo/bolt", secret);
      put(engine, "ammo/bolt", { parent: put(engine, "sack", secret) });
      ok(engine.add("ammobox/tin", hero, { quantity: 8 }));
      refused(engine, "no_space", () => engine.add("ammo/bolt", hero));
      refused(engine, "not_enough", () => engine.spend("ammo/bolt", hero));
      ok(engine.spend("ammo/bolt", secret, { quantity: 2 }));
    });

    it("merges only equal states, whatever the order of their fields", () => {
      for (const state of [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 2 }, {}, undefined])
        ok(engine.add("coin", heap, { state }));
      assert.deepEqual(layout(engine, "heap"), ["coin*2 main:0", "coin main:1", "coin*2 main:2"]);
    });

    it("says no_space only where space is what was lacking", () => {
      const pouch = { parent: put(engine, "pouch", crate) };
      refused(engine, "too_heavy", () => engine.add("brick", pouch));
      refused(engine, "no_space", () => engine.add("pole", pouch));
      refused(engine, "too_heavy", () => engine.add("ammo/bolt", pouch, { quantity: 16 }));
      refused(engine, "no_space", () => engine.add("key", pouch, { quantity: 3 }));
      refused(engine, "not_accepted", () => engine.add("brick", { ...hero, container: "ring" }));
      refused(engine, "too_heavy", () => engine.add("brick", hero, { quantity: 6 }));
    });
  });

  describe("by weight", () => {
    it("obeys the container, and every bag and inventory above it", () => {
      const pack = put(engine, "pack", hero);
      const sack = { parent: put(engine, "sack", { parent: pack }) };
      const quiver = { parent: put(engine, "rig", sack), container: "quiver" };
      refused(engine, "too_heavy", () => engine.add("ammo/bolt", quiver, { quantity: 16 }));
      refused(engine, "too_heavy", () => engine.add("brick", sack, { quantity: 3 }));
      ok(engine.setMaxWeight("hero", 660));
      put(engine, "brick", sack);
      refused(engine, "too_heavy", () => engine.add("coin", { ...sack, slot: 7 }));
      assert.deepEqual([engine.weight("hero"), engine.weight(pack)], [660, 460]);
    });

    it("weighs a bag with its contents", () => {
      const sack = put(engine, "sack", heap);
      put(engine, "brick", { parent: sack }, 6);
      refused(engine, "too_heavy", () => engine.move(sack, hero));
    });

    it("lets an inventory that is over a lowered limit be rearranged and emptied", () => {
      const [brick, pack, bolts] = [
        put(engine, "brick", hero),
        put(engine, "pack", hero),
        put(engine, "ammo/bolt", hero, 4),
      ];
      ok(engine.setMaxWeight("hero", 1));
      refused(engine, "too_heavy", () => engine.add("coin", hero));
      ok(engine.move(brick, { parent: pack }));
      ok(engine.swap(brick, bolts));
      ok(engine.split(bolts, { quantity: 1 }));
      ok(engine.sort(hero));
      ok(engine.swap(brick, put(engine, "hat", crate)));
      assert.deepEqual(ok(engine.moveAll(hero, heap)), []);
    });

    it("holds a limit to the unit on both sides of nine tonnes, where nanograms outgrow a number", () => {
      for (const coins of [90_071_992, 90_071_993, 2 ** 32 - 2]) {
        ok(engine.setMaxWeight("heap", (coins + 0.5) / 10));
        put(engine, "coin", heap, coins - 1);
        refused(engine, "too_heavy", () => engine.add("coin", heap, { quantity: 2 }));
        put(engine, "coin", heap);
        assert.equal(engine.weight("heap"), coins / 10);
        ok(engine.spend("coin", heap, { quantity: coins }));
        assert.equal(engine.weight("heap"), 0);
      }
    });

    it("never drifts", () => {
      put(engine, "coin", heap, 2 ** 32 - 1);
      for (let coins = 0; coins < 1000; coins++) put(engine, "coin", heap);
      ok(engine.spend("coin", heap, { quantity: 2 ** 32 - 1 }));
      ok(engine.spend("coin", heap, { quantity: 997 }));
      assert.equal(engine.weight("heap"), 0.3);
      ok(engine.setMaxWeight("hero", 0.3));
      assert.deepEqual(ok(engine.moveAll(heap, hero)), []);
    });
  });
});

import assert from "node:assert/strict";
import type { InventoryEngine } from "colyseus-inventory/engine";
import { crate, hero, newEngine, ok, put } from "./game.ts";

describe("a quick slot whose stack is used up", () => {
  let engine: InventoryEngine;
  let sack: { parent: string };
  const slots = () => engine.inventoryOf("hero")?.quickSlots;
  /** A stack on the first quick slot, and a larger one in a bag. */
  const stock = (kind: string, quantity = 1, spares = 3) => {
    const used = put(engine, kind, { ...hero, x: 2, y: 0 }, quantity);
    ok(engine.setQuickSlot("hero", 1, used));
    return [used, put(engine, kind, sack, spares)];
  };

  beforeEach(() => {
    engine = newEngine();
    sack = { parent: put(engine, "sack", hero) };
  });

  for (const [verb, [kind, quantity, run]] of Object.entries({
    consume: ["tonic", 1, (id) => engine.transact((tx) => [tx.consume(id), tx.consume(id)])],
    remove: ["dart", 2, (id) => engine.remove(id)],
    damage: ["dart", 1, (id) => engine.damage(id, 4)],
    spend: ["dart", 2, () => engine.spend("dart", hero, { quantity: 3 })],
    craft: ["ammo/bolt", 2, () => engine.craft("darts", hero)],
  } as Record<string, [string, number, (id: string) => never]>)) {
    it(`moves to another of its kind after ${verb}`, () => {
      const [used, spare] = stock(kind, quantity);
      ok(run(used));
      assert.deepEqual(slots(), { 1: spare });
    });
  }

  it("prefers a stack that has no slot, and shares one before it empties", () => {
    const [used, slotted] = stock("dart");
    ok(engine.setQuickSlot("hero", 2, slotted));
    const free = put(engine, "dart", { ...sack, slot: 5 }, 4);
    ok(engine.remove(used));
    assert.deepEqual(slots(), { 1: free, 2: slotted });
    ok(engine.remove(free));
    assert.deepEqual(slots(), { 1: slotted, 2: slotted });
  });

  it("takes nothing that is worn or put out of the engine's reach", () => {
    const [used, spare] = stock("tonic");
    ok(engine.equip(spare));
    put(engine, "tonic", { ...hero, container: "secret" });
    ok(engine.remove(used));
    assert.deepEqual(slots(), {});
  });

  it("empties if the stack is only given away, and stays in a dry run", () => {
    const [used] = stock("dart");
    ok(engine.can((tx) => tx.remove(used)));
    assert.deepEqual(slots(), { 1: used });
    put(engine, "dart", crate);
    ok(engine.move(used, crate));
    assert.deepEqual(slots(), {});
  });

  it("takes the hand along only for a kind that stacks", () => {
    for (const [kind, follows] of [
      ["dart", true],
      ["pike", false],
    ] as const) {
      const [used, spare] = stock(kind, 1, 1);
      ok(engine.setHand("hero", used));
      ok(engine.remove(used));
      assert.deepEqual([slots(), engine.inventoryOf("hero")?.hand], [{ 1: spare }, follows ? spare : null]);
    }
  });
});

import assert from "node:assert/strict";
import { createCatalog, defineVerb } from "colyseus-inventory";
import { join, startGame, value } from "../support/game.ts";
import { followPlayers } from "./conduct.ts";

const catalog = createCatalog({
  items: [
    {
      kind: "berry",
      name: "Berry",
      tags: { "inventory/stackable": { maxStack: 9 }, "item/perishable": { lifeMs: 1e6 } },
    },
  ],
  inventories: ["player", "bank"].map((id) => ({ id, containers: { main: { slots: 4 } } })),
});

const DEEDS = {
  mark: (tx, item) => tx.setState(item, { mark: "mine" }),
  eat: (tx, item) => tx.remove(item, { quantity: 1 }),
  shift: (tx, item) => tx.move(item, { parent: tx.inventoryOf(item).id, container: "main", slot: 3 }),
  take: (tx, item, parent) => tx.move(item, { parent }),
};

/** It asks for less access than it uses. */
const careless = defineVerb({
  name: "game/careless",
  input: (z, f) => z.strictObject({ item: f.item("read"), deed: f.name() }),
  run: ({ tx, inventory }, { item, deed }) => void DEEDS[deed](tx, item, inventory),
});

describe("the simulation's check of access to a bank", () => {
  for (const [access, expected] of [
    ["read", ["mark", "eat", "shift", "take"]],
    ["take", ["mark", "shift"]],
    ["full", []],
  ]) {
    it(`fails for what is done to a perishable item beyond the access ${access}`, async () => {
      const { room, plugin } = await startGame({ catalog, world: false, verbs: [careless] });
      const { inventory, sessionId } = await join(room);
      const bank = { name: "bank", template: "bank" };
      const [{ id }] = value(
        await plugin.withShared(bank, (tx, parent) => tx.add("berry", { parent }, { quantity: 5 })),
      );
      value(await plugin.openShared(sessionId, { ...bank, access }));
      const errors = [];
      followPlayers({ count() {}, fail: (error) => errors.push(error) }, plugin);
      const caught = [];
      for (const deed of Object.keys(DEEDS)) {
        value(await inventory.perform(careless, { item: id, deed }));
        if (errors.splice(0).some(({ message }) => message.endsWith("changed a bank"))) caught.push(deed);
      }
      assert.deepEqual(caught, expected);
    });
  }
});

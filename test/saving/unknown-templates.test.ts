import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { cli, configFor } from "../cli/support.ts";
import { give, HERE, value } from "../support/game.ts";
import { release, savedGame } from "./releases.ts";

describe("reading what was saved under a template that is gone", () => {
  it("finds each item in its place, for a player, a stash, a chest and a world", async () => {
    const { store, login } = savedGame();
    const alice = await login("alice", { world: { save: "island" } });
    const { plugin, world, own } = alice;
    const bag = give(plugin, "bag", { ...own, slot: "Backpack" });
    give(plugin, "helmet", { ...own, slot: "Head" });
    give(plugin, "coin", { parent: bag.id }, { quantity: 70 });
    give(plugin, "sword", { ...own, x: 3, y: 3, rot: 90 });
    const torch = give(plugin, "torch", { ...own, container: "belt", slot: 1 });
    value(plugin.setQuickSlot(own.parent, 7, torch.id));
    const [stash, empty] = [await alice.stash(), await alice.stash({ name: "empty" })];
    value(world.addChest({ id: "vault", template: "wide", position: HERE, save: true }));
    const vault = value(await alice.inventory.open("vault"));
    const box = value(world.addChest({ template: "wide", position: HERE })).inventory;
    for (const parent of [stash.parent, vault, box]) give(plugin, "gem", { parent, x: 4, y: 0 });
    value(await plugin.saved());

    const catalog = release({ hero: { id: "champion" }, wide: null });
    const saved = new SavedInventories({ catalog, store });
    for (const [name, id] of [
      [{ owner: "alice" }, own.parent],
      [{ owner: "alice", name: "stash" }, stash.parent],
      [{ owner: "alice", name: "empty" }, empty.parent],
      [{ chest: "vault" }, vault],
      [{ world: "island" }, box],
    ]) {
      const copy = await saved.read(name);
      const summary = (reads) => {
        const { template, quickSlots } = reads.inventoryOf(id);
        return [new Set(reads.items(id)), template, quickSlots];
      };
      assert.deepEqual([copy.inventories, copy.inbox.items, copy.inbox.unavailable], [[id], [], []]);
      assert.deepEqual(summary(copy), summary(plugin));
    }
    const { stdout } = await cli("inspect", "alice", ...configFor(catalog, store));
    assert.match(stdout, /^Player alice {2}hero · 5 items.*Coin × 70/s);
  });
});

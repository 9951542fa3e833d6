import assert from "node:assert/strict";
import { createCatalog, InventoryEngine } from "colyseus-inventory/engine";
import { ok } from "./game.ts";

describe("a long list of filters", () => {
  it("matches kinds and whole families, as a short one does", () => {
    const kinds = ["ammo", "ammo/9mm", "ammo/9mm/ap", "ammobox/9mm", "key/red", "key/redder", "keys"];
    for (const padding of [[], ["a", "b", "c", "d", "e", "f", "g", "h"]]) {
      const main = { slots: 1, accepts: ["ammo/", "key/red", ...padding], excludes: ["ammo/9mm/ap", ...padding] };
      const engine = new InventoryEngine(
        createCatalog({
          items: [...kinds, ...padding].map((kind) => ({ kind, name: kind })),
          inventories: [{ id: "box", containers: { main } }],
        }),
      );
      ok(engine.createInventory("box", "box"));
      const accepted = kinds.filter((kind) => engine.can((tx) => tx.add(kind, { parent: "box" })).ok);
      assert.deepEqual(accepted, ["ammo", "ammo/9mm", "key/red"]);
    }
  });
});

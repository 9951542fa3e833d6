import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createCatalog, InventoryEngine, rollItem } from "colyseus-inventory/engine";
import { transform } from "esbuild";
import { ok, put } from "./game.ts";

const page = readFileSync("docs/fragments.md", "utf8");
const blocks = (language: string) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\\r?\\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);

describe("docs/fragments.md", () => {
  it("has definitions that load", () => {
    const [pike, ...files] = blocks("json").map((text) => JSON.parse(text));
    const catalog = createCatalog([{ items: [pike] }, ...files]);
    assert.deepEqual(rollItem(catalog, "weapon/pike", 1), { durability: 80 });
    assert.deepEqual(rollItem(catalog, "weapon/club", 1), { durability: 60 });
    assert.deepEqual(Object.keys(rollItem(catalog, "weapon/sabre", 1)), ["affixes", "rarity"]);
  });

  it("builds a charges fragment that works", async () => {
    const source = blocks("ts")[0].replace(
      "colyseus-inventory/engine",
      import.meta.resolve("colyseus-inventory/engine"),
    );
    const { code } = await transform(source, { loader: "ts" });
    const { charges, zap } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
    const tags = { "game/charges": { max: 2, gramsEach: 5 }, "item/carriable": {} };
    const files = {
      items: [{ kind: "wand", name: "Wand", weight: 100, tags }],
      inventories: [{ id: "mage", containers: { main: { slots: 1 } } }],
    };
    const engine = new InventoryEngine(createCatalog(files, { fragments: [charges] }));
    ok(engine.createInventory("mage", "mage"));
    const wand = put(engine, "wand", { parent: "mage" });
    ok(engine.setHand("mage", wand));
    const seen = [1, 2, 3].map(() => {
      const outcome = engine.transact((tx) => zap(tx, wand));
      return [outcome.ok ? outcome.value : outcome.code, engine.weight("mage"), ...engine.bonuses("mage").effects];
    });
    assert.deepEqual(seen, [
      [1, 105, "glow"],
      [0, 100],
      ["not_enough", 100],
    ]);
  });
});

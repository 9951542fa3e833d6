import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createCatalog, loadCatalog } from "colyseus-inventory";
import { assertProblems, item, problemsOf } from "./problems.ts";

const scheme = {
  id: "tool",
  required: ["item/durability", "item/carriable"],
  allowed: ["item/consumable", "item/bound"],
  forbidden: ["inventory/stackable", "game/food"],
  defaults: {
    weight: 900,
    shape: ["XX", "X."],
    tags: { "item/durability": { max: 60, onBreak: "destroy" }, "item/consumable": { uses: 4 } },
  },
};
const tool = (fields = {}) => ({ schemes: [scheme], items: [item("axe", { scheme: "tool", ...fields })] });
const load = (fields = {}) => createCatalog(tool(fields)).items[0];

describe("schemes", () => {
  it("fill in defaults and required tags, and not allowed ones", () => {
    const { weight, size, tags } = load();
    assert.deepEqual([weight, size], [900, { w: 2, h: 2, shape: ["XX", "X."] }]);
    assert.deepEqual(tags, { "item/durability": { max: 60, onBreak: "destroy" }, "item/carriable": {} });
  });

  it("let the item win, field by field within a tag", () => {
    const own = { "item/durability": { max: 5 }, "item/consumable": {} };
    const { weight, size, tags } = load({ weight: 0, size: { w: 3, h: 1 }, tags: own });
    assert.deepEqual([weight, size, tags["item/consumable"].uses], [0, { w: 3, h: 1 }, 4]);
    assert.deepEqual(tags["item/durability"], { max: 5, onBreak: "destroy" });
  });

  it("take undefined as left out, and null as written", () => {
    const absent = { "item/bound": undefined, "game/food": undefined, "item/durability": { max: undefined } };
    assert.deepEqual(load({ weight: undefined, tags: absent }), load());
    assert.equal(load({ tags: { "game/lore": null } }).tags["game/lore"], null);
    assertProblems(problemsOf(tool({ tags: { "item/bound": null } })), /item\/bound.* is null/);
  });

  it("name the file, the line and the repair of a forbidden or unlisted tag", async () => {
    const folder = await mkdtemp(join(tmpdir(), "schemes-"));
    try {
      const tags = '"inventory/stackable": { "maxStack": 2 },\n"game/food": 1,\n"game/lore": 1,\n"item/examinable": {}';
      await writeFile(join(folder, "schemes.json"), JSON.stringify({ schemes: [scheme] }));
      await writeFile(
        join(folder, "axe.json"),
        `{ "items": [{ "kind": "axe", "name": "Axe", "scheme": "tool", "tags": {\n${tags} } }] }`,
      );
      const { problems } = await loadCatalog(folder).catch((error) => error);
      assertProblems(
        problems.map(({ file, line, message }) => `${basename(file)}:${line} ${message}`),
        /^axe.json:2 is forbidden by the scheme "tool". Remove it, or use another scheme/,
        /^axe.json:3 is forbidden/,
        /^axe.json:5 is not listed by the scheme "tool". Add it to the scheme's "allowed"/,
      );
    } finally {
      await rm(folder, { recursive: true });
    }
  });
});

describe("a faulty scheme, roll, shape or mask", () => {
  const schemed = (fields: object) => ({ schemes: [{ id: "s", ...fields }] });
  const one = (fields: object) => ({ items: [item("a", fields)] });
  const tagged = (tag: string, settings: unknown) => one({ tags: { [tag]: settings } });
  const ranged = (range: object) => ({ affixes: [{ id: "a", attributes: { luck: range } }] });
  for (const [files, expected] of [
    [tool({ scheme: "tol" }), /not a scheme. Did you mean "tool"/],
    [schemed({ allowed: ["item/bound"], forbidden: ["item/bound"] }), /both forbidden and allowed/],
    [schemed({ required: ["item/bond"] }), /Did you mean "item\/bound"/],
    [schemed({ defaults: { tags: { "item/bound": {} } } }), /has defaults, but is not required or allowed/],
    [{ ...schemed({ required: ["item/foldable"] }), ...one({ scheme: "s" }) }, /foldedSize is missing/],
    [tagged("item/rarity", {}), /has no rarity to roll/],
    [{ ...tagged("item/rarity", { weights: { rar: 1 } }), rarities: [{ id: "rare" }] }, /Did you mean "rare"/],
    [tagged("item/affixes", { from: ["keen"], count: 1 }), /not an affix/],
    [tagged("item/affixes", {}), /would never roll an affix/],
    [{ rarities: [{ id: "a", affixes: 17 }] }, /at most 16/],
    [ranged({ min: 2, max: 1 }), /"min" above "max"/],
    [ranged({ min: 0.1, max: 0.5 }), /never reaches "max" in whole steps/],
    [one({ shape: ["XX", "X"] }), /rows of different lengths/],
    [one({ shape: ["X#"] }), /must use only "X"/],
    [one({ shape: [] }), /has no cell/],
    [one({ shape: ["X.", "X."] }), /has an empty edge/],
    [one({ shape: ["X".repeat(65)] }), /larger than 64/],
    [one({ shape: ["XX"], size: { w: 1, h: 1 } }), /the shape sets the size/],
    [tagged("inventory/storage", { grid: { w: 2, h: 2, mask: ["X."] } }), /must have "h" rows/],
  ] as const) {
    it(`is reported: ${expected.source}`, () => assertProblems(problemsOf(files), expected));
  }
});

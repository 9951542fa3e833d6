import assert from "node:assert/strict";
import { createCatalog, defineFragment } from "colyseus-inventory/engine";
import fc from "fast-check";
import { findGain } from "../../src/cli/checks/gains.ts";
import { checkLoops } from "../../src/cli/checks/loops.ts";
import { assertProblems, problemsOf } from "../catalog/problems.ts";
import { cli, folderWith } from "./support.ts";

const item = (kind, price, tags = {}) => ({ kind, name: kind, tags: { "item/value": { price }, ...tags } });
const items = [
  item("coin", 1, { "inventory/stackable": { maxStack: 99 } }),
  item("axe", 14, { "item/durability": {} }),
  ...["wood/oak", "wood/ash", "ore"].map((kind) => item(kind, 2)),
];
const shop = (...sells) => ({ id: "smith", currency: "coin", sells, buys: { rate: 0.5 } });
const loops = (more) => Array.from(checkLoops(createCatalog({ items, ...more })), ({ message }) => message);
const forge = { id: "forge", inputs: [{ filter: "wood/", quantity: 2 }, { kind: "ore" }], outputs: [{ kind: "axe" }] };

describe("check, on shops", () => {
  it("warns of buying at 3 and selling at 7", async () => {
    const folder = folderWith({ "game.json": { items, shops: [shop({ kind: "axe", price: 3 })] } });
    const said = (await cli("check", folder)).stdout;
    assert.match(said, /buy .+axe.+ at 3; sell .+axe.+ at 7\. \[gaining_loop\]/);
  });

  it("follows recipes with several inputs, barter and free offers, and counts wear", () => {
    const parts = (price) => [shop({ kind: "wood/oak", price: 9 }, { kind: "wood/ash" }, { kind: "ore", price })];
    assert.deepEqual(loops({ recipes: [forge], shops: parts(3) }), []);
    assertProblems(loops({ recipes: [forge], shops: parts(2.9) }), /craft "forge"; buy "wood\/ash".*"ore".*sell "axe"/);
    assert.equal(loops({ shops: [shop({ kind: "ore" }, { kind: "axe", barter: [{ kind: "ore" }] })] }).length, 1);
    assert.equal(loops({ shops: [shop({ kind: "ore", price: 0 })] }).length, 1);
    assert.deepEqual(loops({ shops: [shop({ kind: "axe", price: 3, state: { durability: 40 } })] }), []);
  });

  it("counts parts that a shop pays for only while they are attached, as far as there is space for them", () => {
    const holds = (accepts, slots) => ({
      "inventory/storage": { containers: { rail: { slots, accepts, attachment: true } } },
    });
    const guns = [
      item("gun", 100, holds(["mod/"], 2)),
      item("mod/mount", 0, holds(["lens"], 1)),
      item("mod/scope", 80),
      item("lens", 80),
    ];
    const loopsAt = (price, ...sells) =>
      loops({
        items: [...items, ...guns],
        shops: [{ ...shop({ kind: "gun", price }, ...sells), buys: { accepts: ["gun"], rate: 0.5 } }],
      });
    // The gun loses its price less 50, and each part gains 30.
    const scope = { kind: "mod/scope", price: 10 };
    assert.deepEqual([loopsAt(50), loopsAt(110, scope), loopsAt(50, { kind: "lens", price: 10 })], [[], [], []]);
    assertProblems(loopsAt(109, scope), /sell "gun".*sell "mod\/scope" as a part to "smith" at 40/);
    assertProblems(loopsAt(100, { kind: "mod/mount", price: 1 }, { kind: "lens", price: 10 }), /"lens" as a part/);
  });

  it("finds a loop exactly when one was planted in a fair economy", () => {
    const good = fc.nat(7);
    const units = fc.array(fc.tuple(good, fc.integer({ min: 1, max: 5 })), { minLength: 1, maxLength: 3 });
    const worthOf = (list) => list.reduce((sum, [each, count]) => sum + (each + 1) * count, 0);
    const named = (list) => list.map(([each, count]) => [`${each}`, count]);
    const property = fc.property(fc.array(fc.tuple(units, units), { minLength: 1, maxLength: 25 }), (pairs) => {
      const fair = pairs
        .map((pair) => pair.toSorted((a, b) => worthOf(b) - worthOf(a)).map(named))
        .map(([inputs, outputs]) => ({ inputs, outputs }));
      assert.equal(findGain(fair), undefined);
      const planted = { inputs: fair[0].outputs, outputs: [...fair[0].inputs, ["0", 0.01]] };
      assert.ok(findGain([...fair, planted]).includes(planted));
    });
    fc.assert(property, { seed: 1 });
  });

  it("refuses a shop that cannot work as it loads", () => {
    const problems = (fields) => problemsOf({ items: [...items, { kind: "rag", name: "Rag" }], shops: [fields] });
    assertProblems(problems({ ...shop(), currency: "axe" }), /does not stack/);
    assertProblems(problems({ id: "smith", sells: [{ kind: "axe" }] }), /needs a "currency"/);
    assertProblems(problems(shop({ kind: "axe" }, { kind: "axe" }, { kind: "rag" })), /second offer/, /has no price/);
    assertProblems(problems(shop({ kind: "axe", state: { durability: 101 } })), /at most 100/);
  });

  it("refuses a test of a secret field, which would pass every item or none", () => {
    const fragments = [
      defineFragment({
        tag: "game/loot",
        settings: (z) => z.strictObject({}),
        state: (z) => z.object({ stolen: z.boolean().optional() }),
        serverOnly: ["stolen"],
      }),
    ];
    const state = { stolen: false };
    const fence = { ...shop({ kind: "axe", barter: [{ kind: "ore", state }] }), buys: { state } };
    assert.throws(
      () => createCatalog({ items, shops: [fence] }, { fragments }),
      ({ message }) => ["buys", "barter[0]"].every((path) => message.includes(`${path}.state.stolen is serverOnly`)),
    );
  });
});

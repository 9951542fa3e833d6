import assert from "node:assert/strict";
import { cli, folderWith } from "./support.ts";

const item = (kind, tags) => ({ kind, name: kind, tags });
const check = async (definitions) => (await cli("check", folderWith({ "game.json": definitions }))).stdout;

describe("check, on items that go together", () => {
  it("warns of a part that no attachment container takes", async () => {
    const scope = item("scope", { "item/attachment": { extends: { up: 1 } } });
    const gun = (accepts) =>
      item("gun", { "inventory/storage": { containers: { rail: { slots: 1, attachment: true, accepts } } } });
    assert.match(await check({ items: [scope, gun(["gun"])] }), /"scope" extends nothing.*\[never_attached\]/);
    assert.doesNotMatch(await check({ items: [scope, gun(["scope"])] }), /never_attached/);
  });

  it("warns of a bonus that needs more pieces than its set has", async () => {
    const piece = (slot) => item(slot, { "equipment/slot": { slots: [slot] }, "equipment/set": { id: "wolf" } });
    const sets = [{ id: "wolf", bonuses: [{ pieces: 2, attributes: { warmth: 5 } }] }];
    assert.match(
      await check({ sets, items: [piece("Head")] }),
      /needs 2 pieces, and the set has 1.*\[incomplete_set\]/,
    );
    assert.doesNotMatch(await check({ sets, items: ["Head", "Body"].map(piece) }), /incomplete_set/);
  });
});

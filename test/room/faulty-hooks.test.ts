import assert from "node:assert/strict";
import { createCatalog, defineFragment } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { startWithAlice } from "./behaviour.ts";

const rejects = () => Promise.reject(new Error("a bug of the game's"));

describe("a game's hook", () => {
  it("that throws over a worn item's bonuses neither hides the change nor locks its owner out", async () => {
    const socket = defineFragment({
      tag: "game/socket",
      settings: (z) => z.strictObject({}),
      bonuses: (_, previous, { rune }) => ({ ...previous, attributes: { power: rune.power } }),
    });
    const crown = { kind: "crown", name: "Crown", tags: { "game/socket": {}, "equipment/slot": { slots: ["Head"] } } };
    const catalog = createCatalog([definitions, { items: [crown] }], { fragments: [socket] });
    const { room, plugin } = await startGame({ catalog });
    const alice = await join(room, { user: "alice" });
    value(await alice.inventory.move(give(plugin, "crown", alice.own).id, { ...alice.own, container: "equipment" }));
    await assertInSync(plugin, alice);
    await alice.connection.leave();
    const { inventory } = await join(room, { user: "alice" });
    assert.equal(inventory.items(inventory.id)[0].place.slot, "Head");
    assert.match(takeLogs(), /`bonuses` hook threw/);
  });

  it("that is async where it must not be is an error, never a yes, and does not end the process", async () => {
    const handler = () => assert.fail("it ran");
    const { plugin, world, inventory, own } = await startWithAlice({
      actions: [async () => false, rejects].map((predicate, index) => ({
        id: `a${index}`,
        label: "A",
        predicate,
        handler,
      })),
      world: { lootContext: rejects, ground: rejects },
    });
    const gem = give(plugin, "gem", own);
    value(world.addChest({ id: "box", template: "crate", position: HERE, loot: "rings", rollOnOpen: true }));
    for (const [request, hook] of [
      [() => inventory.act(gem.id, "a0"), "predicate"],
      [() => inventory.act(gem.id, "a1"), "predicate"],
      [() => inventory.actions(gem.id), "predicate"],
      [() => inventory.open("box"), "lootContext"],
    ]) {
      assert.equal((await request()).code, "server_error");
      assert.match(takeLogs(), new RegExp(`${hook}\` cannot be async`));
    }
    assert.deepEqual(value(await inventory.drop(gem.id)).position, HERE);
    assert.match(takeLogs(), /ground` cannot be async/);
  });

  it("that uses a verb on hearing of an abort comes after the events of its cause", async () => {
    const { plugin, world, alice, inventory, own, remote } = await startWithAlice();
    const [scroll, gem] = [give(plugin, "scroll", own), give(plugin, "gem", own)];
    const using = inventory.use(scroll.id);
    await remote.asked.promise;
    const heard = [];
    for (const name of ["gained", "lost"]) plugin.on(name, ({ item }) => item.id === gem.id && heard.push(name));
    remote.signal.addEventListener("abort", () => plugin.move(gem.id, own));
    value(world.spill(alice.sessionId));
    assert.deepEqual([(await using).code, heard], ["aborted", ["lost", "gained"]]);
  });
});

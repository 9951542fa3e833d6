import assert from "node:assert/strict";
import { follow } from "./reader.ts";

describe("the guides", () => {
  it("build an extraction shooter that prints what the page shows, and keeps a rifle through a shutdown and a crash", async () => {
    const { game, checked } = await follow("docs/guide-extraction.md");
    assert.equal(checked, 9);

    const play = (code) => {
      game.write("more.ts", `import { join } from "./play.ts"; import { insure } from "./insure.ts"; ${code}`);
      return game.type("node more.ts");
    };
    await play(`const { inventory, find } = await join("hideout");
      await inventory.equip(find(inventory.inbox().id, "rifle"));
      (await join("raid")).room.reconnection.enabled = false;
      console.log("Raiding");`).printed(/Raiding/);
    await game.restart("SIGTERM");
    const rifle = "1 rifle, 1 silencer, 1 magazine, 28 ammo";
    assert.equal(await game.type("node look.ts").result(), `${rifle}, 1 intel`);

    await game.type("npx colyseus-inventory grant alice backpack --name stash --key pack").result();
    const died = await play(`const { inventory, me, find } = await join("hideout");
      const [{ parent: stash }] = inventory.opened();
      await inventory.equip(find(stash, "backpack"));
      await inventory.move(find(stash, "cash"), { parent: me });
      await inventory.perform(insure, { item: find(me, "rifle") });
      await (await join("raid")).room.leave();
      const home = await join("hideout");
      console.log(home.list(me));
      await home.room.leave();`).result();
    assert.equal(died, "1 intel");
    await game.restart("SIGKILL");
    const returned = await play(`const { room, inventory, list } = await join("hideout");
      while (inventory.inbox().parcels.length === 0) await new Promise((changed) => inventory.subscribe(changed));
      console.log(list(inventory.inbox().id));
      await room.leave();`).result();
    assert.equal(returned, rifle);
    await game.type("npx colyseus-inventory audit --strict").result();
  });

  it("build an MMO that prints what the page shows, refunds a player who is online, and passes an audit", async () => {
    const { game, checked } = await follow("docs/guide-mmo.md");
    assert.equal(checked, 14);

    game.write(
      "stay.ts",
      `import { join } from "./play.ts";
      const { inventory } = await join("Bob");
      inventory.subscribe(() => console.log("Gold:", inventory.count(inventory.id, "gold")));
      console.log("Online");`,
    );
    const bob = game.type("node stay.ts");
    await bob.printed(/Online/);
    assert.equal(await game.type("node refund.ts bob 5 ticket-8").result(), "bob has 55 gold.");
    await bob.printed(/Gold: 55/);
    await game.type("npx colyseus-inventory audit --strict").result();
    await game.type("npx colyseus-inventory check --strict").result();
  });
});

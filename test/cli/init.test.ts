import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { guestId } from "colyseus-inventory/rooms";
import { join as joinRoom, value } from "../support/game.ts";
import { afterRooms, afterTest, createRoom } from "../support/server.ts";
import { cli, folderWith, install, json } from "./support.ts";

describe("the command init", () => {
  it("writes definitions that pass a strict check, and a room that a client can play in beside the commands", async () => {
    const folder = install(folderWith());
    assert.match((await cli("init", folder)).stdout, /Next:\n {2}cd .*\n {2}node inventory-server\.ts/);
    assert.equal((await cli("check", "--strict", join(folder, "definitions"))).code, 0);
    const { $schema } = JSON.parse(readFileSync(join(folder, "definitions/items.json"), "utf8"));
    assert.ok(existsSync(join(folder, "definitions", $schema)));

    const load = (name) => import(pathToFileURL(join(folder, name)).href);
    const [{ InventoryRoom }, { store }] = [await load("inventory-room.ts"), await load("inventory.config.ts")];
    afterRooms(() => store.close());
    const [{ log }, logged] = [console, []];
    console.log = (line) => logged.push(line);
    afterTest(() => Object.assign(console, { log }));
    const secret = "a secret that is long enough";
    const { inventory, own } = await joinRoom(await createRoom(InventoryRoom), { secret });
    console.log = log;
    value(await inventory.moveAll({ parent: value(await inventory.open("supply-crate")) }, own));
    const coins = inventory.count(inventory.id, "money/coin");
    assert.ok(coins >= 15);

    assert.ok(logged.join().endsWith(`inspect ${guestId(secret)}`));
    // A second copy, which asks for the lock that the room's store holds.
    cpSync(join(folder, "inventory.config.ts"), join(folder, "again.ts"));
    const { stdout } = await cli("inspect", guestId(secret), "--config", join(folder, "again.ts"));
    assert.match(stdout, new RegExp(`Coin × ${coins} `));
  });

  it("writes nothing where any of its files, a config or other definitions exist", async () => {
    for (const path of ["inventory-room.ts", "inventory.config.js", "definitions/mine.json"]) {
      const folder = folderWith({ [path]: "mine" });
      const before = readdirSync(folder, { recursive: true });
      const { exit, error } = await json("init", folder);
      assert.deepEqual([exit, error.code], [1, "exists"]);
      assert.deepEqual(readdirSync(folder, { recursive: true }), before);
      assert.equal(readFileSync(join(folder, path), "utf8"), "mine");
    }
  });

  it("fits into a folder of a CommonJS project", async () => {
    const project = folderWith({ "package.json": { type: "commonjs" } });
    const folder = join(project, "src/new game");
    const { files, next } = await json("init", folder);
    assert.ok(files.includes(join(folder, "inventory.config.mts")) && !files.includes(join(folder, "package.json")));
    assert.deepEqual(next.slice(0, 2), [
      `cd '${folder}'`,
      "npm install colyseus-inventory colyseus @colyseus/schema @colyseus/sdk",
    ]);
    assert.match(readFileSync(files[0], "utf8"), /"\$schema": "(\.\.\/){3}node_modules\/colyseus-inventory\//);
  });
});

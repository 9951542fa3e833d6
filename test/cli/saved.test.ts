import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { catalogWith } from "../support/catalog.ts";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { cli, configFor, folderWith, json } from "./support.ts";

const MORE = {
  items: [
    { kind: "mod:hook", name: "Hook", shape: ["XX", "X."] },
    { kind: "trap", name: "Trap\x1b[2J\x9b31m\u202e\nforged" },
  ],
  inventories: [
    { id: "cross", containers: { main: { grid: { w: 3, h: 2, mask: ["XXX", "XX."] } } } },
    { id: "vast", containers: { main: { grid: { w: 1024, h: 1024 } } } },
  ],
};

const catalog = catalogWith(MORE);

/** Alice plays throughout each test. */
async function playing(settings = {}) {
  const store = memoryStore();
  const game = await startGame({ catalog, store, ...settings });
  const alice = await join(game.room, { user: "alice" });
  const extra = async (name, template) => ({
    parent: value(await game.plugin.loadInventory(alice.sessionId, { name, template })).id,
  });
  return { ...game, store, options: configFor(catalog, store), alice, extra };
}

describe("the command inspect", () => {
  it("draws equipment, bags in bags, weights and waiting grants, and gives the same as JSON", async () => {
    const { plugin, alice, options } = await playing();
    const bag = give(plugin, "bag", { ...alice.own, slot: "Backpack" });
    const inner = give(plugin, "bag", { parent: bag.id, x: 2, y: 0 });
    give(plugin, "coin", { parent: inner.id }, { quantity: 40 });
    give(plugin, "sword", { ...alice.own, x: 1, y: 1, rot: 90 });
    await plugin.saved();
    await cli("grant", "carol", "gem:2", "--key", "order 1", ...options);

    const { stdout } = await cli("inspect", "alice", ...options);
    assert.match(stdout, /^Player alice {2}player · 4 items · 2\.2 kg of 30 kg/);
    assert.match(
      stdout,
      /Backpack {2}Bag {2}700 g[\s\S]*\n {4}│ 0 │ · · A A │[\s\S]*\n {4}│ {3}│ {3}A {2}Coin × 40 {2}100 g/,
    );
    assert.match(stdout, /\n {2}1 │ · A A A · · │\n/);
    assert.match(
      (await cli("inspect", "carol", ...options)).stdout,
      /Nothing is saved yet.\n\nGrants that wait\n.* UTC {2}2 × gem {2}grant {2}order 1\n/,
    );
    const { inventories } = await json("inspect", "alice", ...options);
    const [worn] = inventories[0].containers[0].items;
    assert.deepEqual([worn.id, worn.weight, worn.containers[0].items[0].place], [bag.id, 700, inner.place]);
    assert.deepEqual((await json("inspect", "carol", ...options)).grants[0].items, [{ kind: "gem", quantity: 2 }]);
    assert.equal((await json("inspect", "bob", ...options)).exit, 1);
  });

  it("draws shapes and masks, and cuts a huge grid down to the terminal", async () => {
    const { plugin, extra, options } = await playing();
    give(plugin, "mod:hook", { ...(await extra("small", "cross")), x: 0, y: 0, rot: 90 });
    const vast = await extra("large", "vast");
    for (let index = 0; index < 150; index++) give(plugin, "gem", { ...vast, x: 500 + index, y: 900 });
    await plugin.saved();
    assert.match((await cli("inspect", "alice", "small", ...options)).stdout, /0 │ A A · │\n {2}1 │ · A ░ │/);

    const { stdout } = await cli("inspect", "alice", "large", ...options, { columns: 80 });
    assert.ok(stdout.split("\n").every((line) => line.length <= 80));
    assert.match(
      stdout,
      /900 empty rows\n +900 ┊ A {2}B .*\n.*123 empty rows\n.*\n {2}Columns 500 to 522,[\s\S]*50 more items/,
    );
    assert.equal((await cli("inspect", "alice", "large", "--all", ...options)).stdout.match(/ Gem /g).length, 150);
  });

  it("draws a saved chest and a saved world", async () => {
    const { plugin, world, alice, options } = await playing({ world: { save: "isle" } });
    world.addChest({ id: "vault", template: "crate", position: HERE, save: true, loot: "SECRET-TABLE" });
    world.addChest({ id: "tin", template: "tiny", position: { x: 3, y: 4 } });
    world.addItem({ id: "lost", kind: "anvil", position: { x: 1, y: 2 } });
    value(await alice.inventory.open("vault"));
    await plugin.saved();
    assert.match((await cli("inspect", "--chest", "vault", ...options)).stdout, /^Chest vault {2}crate[\s\S]*Sword/);
    const { stdout } = await cli("inspect", "--world", "isle", ...options);
    assert.match(stdout, /Chest tin {2}tiny · at 3, 4 [\s\S]*Pile {2}at 1, 2 · 1 item · 40 kg.*\n +0 {2}Anvil/);
    assert.equal((await json("inspect", "alice", "--chest", "vault", ...options)).exit, 2);
  });

  it("lists what a changed catalog puts in the inbox or cannot make", async () => {
    const { plugin, alice, options } = await playing();
    for (const kind of ["gem", "sword"]) give(plugin, kind, alice.own);
    await plugin.saved();
    const changed = {
      items: [{ kind: "gem", name: "Gem" }],
      inventories: [{ id: "player", containers: { main: { slots: 1 } } }],
    };
    const { stdout } = await cli("inspect", "alice", ...options, "--definitions", folderWith({ "a.json": changed }));
    assert.match(stdout, /Inbox {2}1 item.*\n +0 {2}Gem[\s\S]*Kept in the store.*\n +1 × sword/);
  });

  it("lets no control character through, and has colour only on a terminal", async () => {
    const { plugin, alice, store } = await playing();
    const history = async (query) =>
      (await store.history(query)).map((row) => ({ ...row, reason: "\x1b]0;title\x07" }));
    const options = configFor(catalog, { ...store, history });
    give(plugin, "trap", alice.own, { state: { note: "\x9b\x7f" } });
    await plugin.saved();
    for (const command of ["inspect", "history"]) {
      for (const flags of [[], ["--json"], [{ isTTY: true, env: { NO_COLOR: "1" } }]]) {
        const { stdout } = await cli(command, "alice", ...options, ...flags);
        assert.match(stdout, /\\u001b/);
        assert.doesNotMatch(stdout, /(?!\n)[\p{Cc}\u202e]|^forged/mu);
      }
    }
    const { stdout } = await cli("inspect", "alice", ...options, { isTTY: true });
    assert.ok(stdout.startsWith("\x1b[1mPlayer alice\x1b[22m") && !stdout.includes("\x1b[2J"));
    const { inventories } = await json("inspect", "alice", ...options);
    assert.equal(inventories[0].containers[1].items[0].name, MORE.items[1].name);
  });
});

describe("the commands grant and history", () => {
  it("give to a player who is online once for each key, and list it", async () => {
    const { plugin, alice, options } = await playing({ saving: { grantPollMs: 10 } });
    const grant = () =>
      json("grant", "alice", "coin:30", "mod:hook", "mod:hook:2", "--key", "a", "--reason", "shop", ...options);
    assert.deepEqual([(await grant()).granted, (await grant()).granted], [true, false]);
    await until(alice.inventory, () => alice.inventory.count(alice.inventory.id, "mod:hook") === 3);
    await plugin.saved();
    assert.equal(plugin.count(alice.inventory.id, "coin"), 30);

    const first = await json("history", "alice", "--limit", "3", ...options);
    const rest = await json("history", "alice", "--limit", "1", "--offset", "3", ...options);
    assert.deepEqual([first.rows.length, first.nextOffset, rest.rows.length, rest.nextOffset], [3, 3, 1, null]);
    const { stdout } = await cli("history", "--item", rest.rows[0].item, ...options);
    assert.match(stdout, /^Time .*\n.* UTC {2}made +30 {2}coin .* player:alice {2}shop\n$/);
  });

  it("store nothing of a grant with a mistake, and point out an owner who has never played", async () => {
    const store = memoryStore();
    const options = configFor(catalog, store);
    const mistakes = [
      ["coins:5", 1],
      ["coin:0", 2],
      ["coin:1.5", 2],
      ["coin:", 2],
      ["coin:99999999999", 1],
      ["gem:1001", 1],
    ];
    for (const [text, exit] of mistakes)
      assert.equal((await json("grant", "al", "gem", text, ...options)).exit, exit, text);
    assert.equal((await json("grant", "al", "gem", "--key", "", ...options)).exit, 2);
    assert.deepEqual(await store.keys("", 9), []);
    assert.match((await cli("grant", "al", "gem", ...options)).stdout, /Granted 1 × gem to al\.\nNobody has played/);
  });

  it("name the key before a grant whose answer is lost, so that the retry gives nothing twice", async () => {
    const store = memoryStore();
    const addGrant = (row) => store.addGrant(row).then(() => Promise.reject(new Error("The line broke.")));
    const [options, lossy] = [configFor(catalog, store), configFor(catalog, { ...store, addGrant })];
    const { code, stdout, stderr } = await cli("grant", "al", "gem", "--json", ...lossy);
    const { error } = JSON.parse(stdout);
    assert.deepEqual([code, error.code], [2, "unknown_result"]);
    assert.ok(stderr.includes(`--key ${error.key}`) && error.message.includes(`--key ${error.key}`));
    assert.match(takeLogs(), /The line broke/);
    assert.equal((await json("grant", "al", "gem", "--key", error.key, ...options)).granted, false);
    assert.equal((await store.waitingGrants(["player:al"])).length, 1);
  });
});

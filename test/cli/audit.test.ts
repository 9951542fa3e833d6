import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { grant, inventory, item, range, roomHolding } from "../../src/testing/contract/fixtures.ts";
import { catalogWith } from "../support/catalog.ts";
import { give, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { cli, configFor, json } from "./support.ts";

const catalog = catalogWith({
  items: [
    { kind: "hook", name: "Hook", shape: ["XX", "X."] },
    { kind: "axe", name: "Axe", tags: { "item/durability": { max: 10 } } },
  ],
});

const data = (template, fields = {}) => JSON.stringify({ format: 1, template, ...fields });
const at = (x, y, fields = {}) => ({ parent: "@main", container: "pockets", x, y, rot: 0, w: 1, h: 1, ...fields });
const inside = (parent, fields = {}) => at(0, 0, { parent: `@${parent}`, container: "main", ...fields });
const head = { parent: "@main", container: "equipment", slot: "Head", w: 1, h: 1 };
const [BAG, HOOK] = [
  { w: 2, h: 2 },
  { w: 2, h: 2, shape: ["XX", "X."] },
];
const row = (id, kind, place, fields = {}) => ({ id, kind, place, ...fields });
const gift = (fields) =>
  data(undefined, { reason: "shop", items: [{ kind: "gem", version: 1, quantity: 1, state: "", ...fields }] });

/** By key: its rows, and then what is found there. An "@" stands for the key, so that ids are unique. */
const CASES = {
  "player:sound": [
    {
      items: [
        row("a", "hook", at(0, 0, HOOK)),
        row("b", "gem", at(1, 1)),
        row("c", "bag", at(2, 0, BAG)),
        row("d", "gem", inside("c")),
      ],
      grant: gift(),
    },
  ],
  "player:overlap": [
    { items: [row("a", "sword", at(0, 0, { h: 3, rot: 90 })), row("b", "gem", at(2, 0))] },
    "error overlap",
  ],
  "chest:overlap": [{ items: [row("a", "gem", at(0, 0)), row("b", "gem", at(0, 0))] }, "error overlap"],
  "player:one-slot": [{ items: [row("a", "helmet", head), row("b", "helmet", head)] }, "error overlap"],
  "player:orphan": [{ items: [row("a", "gem", inside("gone"))] }, "warning left_behind"],
  "world:chest-gone": [{ items: [row("a", "gem", inside("gone"), { inventory: "@gone" })] }, "warning left_behind"],
  "player:theft": [
    { items: [row("a", "gem", at(0, 0, { parent: "player:sound/main" }), { inventory: "player:sound/main" })] },
    "error missing_parent",
  ],
  "player:misfiled-in-bag": [
    { items: [row("a", "bag", at(0, 0, BAG)), row("b", "gem", inside("a"), { inventory: "@inbox" })] },
    "error wrong_inventory",
  ],
  "player:misfiled": [{ items: [row("a", "gem", at(0, 0), { inventory: "@inbox" })] }, "error wrong_inventory"],
  "player:cycle": [{ items: [row("a", "bag", inside("b", BAG)), row("b", "bag", inside("a", BAG))] }, "error cycle"],
  "player:deep": [
    { items: range(33).map((n) => row(`b${n}`, "bag", n ? inside(`b${n - 1}`, BAG) : at(0, 0, BAG))) },
    "error too_deep",
  ],
  "player:bad-json": [{ items: [row("a", "gem", "{")] }, "error unreadable"],
  "player:bad-cell": [{ items: [row("a", "gem", at(-1, 0))] }, "error unreadable"],
  "player:bad-state": [{ items: [row("a", "gem", at(0, 0), { state: "null" })] }, "error unreadable"],
  "player:no-units": [{ items: [row("a", "gem", at(0, 0), { quantity: 0 })] }, "error unreadable"],
  "player:bad-inventory": [
    { main: data("player", { examined: 3 }), items: [row("a", "gem", at(0, 0))] },
    "error unreadable",
  ],
  "player:newer-format": [{ main: data("player", { format: 99 }) }, "error unreadable"],
  "player:two-inboxes": [{ main: data("$inbox") }, "error second_inventory"],
  "player:bad-grant": [{ grant: gift({ quantity: "1" }) }, "error unreadable"],
  "player:old-grant": [{ grant: gift({ kind: "relic" }) }, "warning unknown_kind"],
  "player:bad-contents": [{ grant: gift({ kind: "bag", contents: [{ kind: "gem" }] }) }, "error unreadable"],
  "player:old-contents": [
    { grant: gift({ kind: "bag", contents: JSON.parse(gift({ kind: "relic" })).items }) },
    "warning unknown_kind",
  ],
  "player:shrunk": [{ items: [row("a", "gem", at(6, 0))] }, "warning out_of_bounds"],
  "player:grown": [{ items: [row("a", "sword", at(0, 0)), row("b", "gem", at(0, 1))] }, "warning occupied"],
  "player:filtered": [{ items: [row("a", "gem", head)] }, "warning not_accepted"],
  "player:stack": [{ items: [row("a", "coin", at(0, 0), { quantity: 101 })] }, "warning over_stack"],
  "player:renamed": [{ items: [row("a", "gem", at(0, 0, { container: "pouch" }))] }, "warning no_container"],
  "player:newer": [{ items: [row("a", "gem", at(0, 0), { version: 2 })] }, "warning newer_version"],
  "player:worn-out": [{ items: [row("a", "axe", at(0, 0), { state: '{"durability":"x"}' })] }, "warning bad_state"],
  "player:built-over": [
    { items: [row("a", "relic", at(0, 0)), row("b", "gem", at(0, 0)), row("c", "gem", inside("a"))] },
    "warning unknown_kind",
  ],
  "player:left-behind": [{ items: [row("a", "relic", inside("gone"))] }, "warning unknown_kind"],
  "chest:no-room": [
    { items: [row("a", "coin", at(0, 0), { quantity: 101 }), row("b", "gem", at(0, 0))] },
    "warning over_stack",
  ],
  "world:old": [{ main: data("urn"), items: [row("a", "gem", at(0, 0))] }, "warning unknown_template"],
};

/** Returns the options that name the store. */
async function plant(cases) {
  const store = memoryStore();
  const parts = { put: [], inserted: [] };
  for (const [key, [{ main = data("player"), items = [], grant: waiting }]] of Object.entries(cases)) {
    const own = (text) => text.replaceAll("@", `${key}/`);
    parts.put.push(inventory(own("@main"), key, main));
    if (key.startsWith("player")) parts.put.push(inventory(own("@inbox"), key, data("$inbox")));
    for (const { id, place, inventory = "@main", ...fields } of items) {
      const text = typeof place === "string" ? place : JSON.stringify(place);
      parts.inserted.push(item(own(`@${id}`), { key, inventory: own(inventory), place: own(text), ...fields }));
    }
    if (waiting) await store.addGrant({ ...grant("order", key), data: waiting });
  }
  // No key has a hold.
  await (await roomHolding(store)).save(parts);
  return configFor(catalog, store);
}

describe("the command audit", () => {
  it("tells each corruption from what a changed catalog explains", async () => {
    const options = await plant(CASES);
    const { exit, findings, checked } = await json("audit", ...options);
    const found = Object.fromEntries(Object.keys(CASES).map((key) => [key, []]));
    for (const { key, severity, code } of findings) found[key].push(`${severity} ${code}`);
    assert.deepEqual(found, Object.fromEntries(Object.entries(CASES).map(([key, [, ...expected]]) => [key, expected])));
    assert.deepEqual([exit, checked.keys, checked.grants], [1, Object.keys(CASES).length, 5]);
    assert.match(takeLogs(), /does not suit axe/);
    assert.match((await cli("inspect", "bad-json", ...options)).stderr, /cannot be read.*audit/);
  });

  it("finds no corruption when a kind comes back to cells and bags that the game has since used", async () => {
    const store = memoryStore();
    let day = 0;
    // Saves of different rooms must not share a millisecond.
    const dated = { ...store, save: (save) => store.save({ ...save, at: save.at + day }) };
    const play = async (catalog, act) => {
      day += 86_400_000;
      const { room, plugin } = await startGame({ catalog, store: dated });
      const result = act(plugin, await join(room, { user: "zoë" }));
      await plugin.saved();
      await room.disconnect();
      return result;
    };
    const [gone, moved] = await play(catalog, (plugin, { own }) => {
      give(plugin, "axe", { ...own, x: 0, y: 0 });
      const bags = [2, 4].map((x) => give(plugin, "bag", { ...own, x, y: 0 }).id);
      for (const parent of bags) give(plugin, "axe", { parent });
      return bags;
    });
    await play(catalogWith({}), (plugin, { own }) => {
      give(plugin, "gem", { ...own, x: 0, y: 0 });
      value(plugin.remove(gone));
      value(plugin.move(moved, { parent: plugin.players()[0].inbox }));
    });
    const options = configFor(catalog, store);
    const { code, stdout } = await cli("audit", ...options);
    assert.equal(stdout.match(/^player:zoë: warning: Item \S+ \(axe\) .*\[left_behind\]$/gm)?.length, 3, stdout);
    assert.equal(code, 0);

    assert.equal(
      await play(
        catalog,
        (plugin, { own }) => plugin.count(own.parent, "axe") + plugin.count(plugin.players()[0].inbox, "axe"),
      ),
      3,
    );
    assert.deepEqual((await json("audit", ...options)).findings, []);
  });

  it("finds no corruption when the bag around an item that stayed in the store has been nested to the limit", async () => {
    const store = memoryStore();
    const first = await startGame({ catalog, store });
    const bag = give(first.plugin, "bag", (await join(first.room, { user: "zoë" })).own);
    give(first.plugin, "axe", { parent: bag.id });

    const [without, later] = [catalogWith({}), { ...store, save: (save) => store.save({ ...save, at: save.at + 1 }) }];
    const { room, plugin } = await startGame({ catalog: without, store: later });
    let { parent } = (await join(room, { user: "zoë" })).own;
    for (const _ of range(31)) parent = give(plugin, "bag", { parent }).id;
    value(plugin.move(bag.id, { parent }));
    await room.disconnect();
    for (const [each, expected] of [
      [without, "warning unknown_kind"],
      [catalog, "warning left_behind"],
    ]) {
      const { findings } = await json("audit", ...configFor(each, store));
      assert.deepEqual(
        findings.map(({ severity, code }) => `${severity} ${code}`),
        [expected],
      );
    }
  });

  it("goes through many pages, with progress on stderr, and fails on warnings only when strict", async () => {
    const options = await plant(
      Object.fromEntries(range(230).map((index) => [`player:${index}`, CASES["player:shrunk"]])),
    );
    const { code, stdout, stderr } = await cli("audit", ...options);
    assert.equal(code, 0);
    assert.match(
      stdout,
      /^player:0: warning: Item player:0\/a \(gem\) goes to the inbox at the next load\. .* which is 6x4/,
    );
    assert.match(
      stdout,
      /180 more of \[out_of_bounds\].*\n\nAudited 230 keys, 230 items .*: 0 errors, 230 warnings\.\n$/,
    );
    assert.match(stderr, /^Auditing: /);
    assert.equal((await cli("audit", "--strict", ...options)).code, 1);
  });
});

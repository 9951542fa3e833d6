import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { definitionsJsonSchema, InventoryEngine, loadCatalog, lootOdds, memoryStore } from "colyseus-inventory";
import { connectInventory } from "colyseus-inventory/client";
import { createLootRoom } from "colyseus-inventory/rooms";
import { z } from "zod";
import { ashore } from "../../rooms/sample/island.ts";
import { join as joinGame, openTrade, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { runScript } from "../support/process.ts";
import { afterTest, createRoom, testServer } from "../support/server.ts";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

describe("the sample game", () => {
  it("has 40 items or more, each of which can be found or made", async () => {
    const catalog = await loadCatalog("definitions");
    const entries = catalog.spawners.flatMap((spawner) => spawner.entries);
    const found = new Set(
      [
        ...entries.flatMap((entry) => (entry.table ? lootOdds(catalog, entry.table) : entry)),
        ...catalog.template("castaway").startingItems,
        ...catalog.recipes.flatMap(({ outputs }) => outputs),
        ...catalog.items.map(({ tags }) => ({ kind: tags["item/perishable"]?.into })),
      ].map(({ kind }) => kind),
    );
    assert.ok(catalog.items.length >= 40);
    assert.deepEqual(
      catalog.items.map(({ kind }) => kind).filter((kind) => !found.has(kind)),
      [],
    );
  });

  it("uses every built-in fragment, a scheme, a shape, a mask and a blocked slot", async () => {
    const { items, fragments } = await loadCatalog("definitions");
    assert.deepEqual(
      fragments.map(({ tag }) => tag).filter((tag) => !items.some(({ tags }) => tag in tags)),
      [],
    );
    const uses = [
      (item) => item.scheme,
      (item) => item.size.shape,
      (item) => item.containers[0]?.mask,
      (item) => item.blocksSlots[0],
    ];
    for (const use of uses) assert.ok(items.some(use), `${use}`);
  });

  it("has a JSON Schema that is up to date (npm run schema), takes its files and refuses a typo", () => {
    const schema = readJson("definitions/schema.json");
    assert.deepEqual(schema, definitionsJsonSchema());
    const format = z.fromJSONSchema(schema);
    for (const name of ["inventories", "loot", "map", "items/bags", "items/weapons"]) {
      assert.equal(format.safeParse(readJson(`definitions/${name}.json`)).error, undefined);
    }
    const typo = { items: [{ kind: "a", name: "A", tags: { "inventory/stackable": { maxStak: 2 } } }] };
    assert.equal(format.safeParse(typo).success, false);
  });

  it("has a fire that grills fish for as long as its plank lasts, and the rest spoils", async () => {
    let now = 0;
    const engine = new InventoryEngine(await loadCatalog("definitions"), { clock: () => now });
    value(engine.createInventory("camp", "crate"));
    const contents = [
      { kind: "food/snapper", quantity: 4, place: { container: "grill" } },
      { kind: "material/plank", place: { container: "embers" } },
    ];
    value(engine.add("tool/fire", { parent: "camp" }, { contents }));
    now += 6 * 60_000;
    engine.runDue();
    const kinds = ["food/snapper", "food/grilled-snapper", "material/fishbones", "material/plank"];
    assert.deepEqual(
      kinds.map((kind) => engine.count("camp", kind)),
      [0, 3, 1, 0],
    );
  });

  it("has every spawner on land", async () => {
    const { spawners } = await loadCatalog("definitions");
    const corners = ({ center: { x, y }, radius }) => {
      const reach = radius.x ?? radius;
      return [-reach, reach].flatMap((offset) => [
        { x: x + offset, y },
        { x, y: y + offset },
      ]);
    };
    for (const { id, position, area } of spawners) {
      for (const { x, y } of position ? [position] : corners(area)) assert.deepEqual(ashore({ x, y }), { x, y }, id);
    }
  });

  it("refills all that one visitor can take from the next, as its world is saved", async () => {
    const { spawners } = await loadCatalog("definitions");
    const once = spawners.filter(({ personal, restockMs, respawnMs }) => !(personal || restockMs || respawnMs));
    assert.deepEqual(
      once.map(({ id }) => id),
      ["trader", "shrine", "mailbox", "storehouse-door"],
    );
  });

  it("serves its page on loopback, with only the icons that it uses, and stops when told", async () => {
    const cwd = mkdtempSync(join(tmpdir(), "sample-"));
    afterTest(() => rmSync(cwd, { recursive: true }));
    const sample = runScript(new URL("../../rooms/sample/main.ts", import.meta.url), {
      cwd,
      env: { PORT: "0", HOST: "", SEED: "test", DATABASE: "" },
    });
    const [url] = await sample.printed(/http:\/\/127\.0\.0\.1:\d+\//);
    const [, path] = (await (await fetch(url)).text()).match(/<script[^>]* src="(.*?)"/);
    const response = await fetch(new URL(path, url));
    assert.match(response.headers.get("content-type"), /^text\/javascript/);
    const script = await response.text();
    const { icons } = readJson("node_modules/@iconify-json/game-icons/icons.json");
    const bundles = (icon) => script.includes(icons[icon].body.match(/ d="(.*?)"/)[1]);
    for (const { kind, icon } of (await loadCatalog("definitions")).items) assert.ok(bundles(icon), kind);
    assert.equal(bundles("astronaut-helmet"), false);
    assert.equal((await fetch(new URL("package.json", url))).status, 404);
    assert.deepEqual(await sample.stop("SIGINT"), [0, null]);
  });

  it("starts a player where it is told, stops them, and keeps them out of the sea", async () => {
    const options = { catalog: await loadCatalog("definitions"), store: memoryStore(), template: "castaway" };
    const world = { save: false, reach: 2, sight: 30 };
    const start = () => ({ x: 3, y: 3 });
    const room = await createRoom(createLootRoom({ ...options, world, speed: 20, start, confine: ashore }));
    const connection = await (await testServer()).connectTo(room, { secret: "a secret of some length" });
    const walker = room.state.walkers.get(connection.sessionId);
    const steps = async (count) => {
      for (let step = 0; step < count; step++) await room.waitForNextTimestep();
    };
    assert.deepEqual([walker.x, walker.y], [3, 3]);

    connection.send("walk", { x: -500, y: 3 });
    while (walker.x === 3) await steps(1);
    connection.send("stop");
    await room.waitForMessage("stop");
    const stoppedAt = walker.x;
    await steps(3);
    assert.equal(walker.x, stoppedAt);

    connection.send("walk", { x: -500, y: 3 });
    await steps(35);
    assert.ok(walker.x < -12 && walker.x > -19, `at the west coast, and not at ${walker.x}`);
  });

  it("has a shop, whose goods can be traded", async () => {
    const world = { save: false, reach: 3, sight: 30 };
    const options = { catalog: await loadCatalog("definitions"), store: memoryStore(), template: "castaway" };
    const room = await createRoom(createLootRoom({ ...options, world, trade: {} }));
    const buyer = await joinGame(room, { secret: "the secret of the buyer" });
    const friend = await joinGame(room, { secret: "the secret of the friend" });
    assert.equal((await buyer.inventory.shops.buy("trader", "material/sailcloth")).code, "not_found");
    value(await buyer.inventory.open("trader"));
    await openTrade(buyer, friend, value(await buyer.inventory.shops.buy("trader", "material/sailcloth")));
    for (const { inventory } of [buyer, friend]) value(await inventory.trade.accept());
    assert.equal(buyer.inventory.count(buyer.inventory.id, "money/coin"), 13);
    assert.equal(friend.inventory.count(friend.inventory.id, "material/sailcloth"), 1);
  });

  it("has a room that knows a guest by their secret, and does the walking itself", async () => {
    const options = { catalog: await loadCatalog("definitions"), store: memoryStore(), template: "castaway" };
    const room = await createRoom(
      createLootRoom({ ...options, world: { save: false, reach: 2, sight: 30 }, speed: 1 }),
    );
    const colyseus = await testServer();
    await assert.rejects(
      colyseus.connectTo(await createRoom(room.constructor), { secret: "short" }),
      /Join with \{ secret \}/,
    );
    takeLogs();
    const connection = await colyseus.connectTo(room, { secret: "a secret of some length" });
    const inventory = await connectInventory(connection);
    for (const goal of [null, { x: "far" }, { x: -2, y: 12 }]) connection.send("walk", goal);
    assert.equal((await inventory.open("cave-strongbox")).code, "out_of_reach");

    const biscuits = inventory.items(inventory.id).find(({ kind }) => kind === "food/biscuit");
    assert.deepEqual(await inventory.use(biscuits.id), { ok: true, value: 63 });

    const again = await connectInventory(await colyseus.connectTo(room, { secret: "a secret of some length" }));
    assert.equal(again.id, inventory.id);
  });
});

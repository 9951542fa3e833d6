import assert from "node:assert/strict";
import { createCatalog, memoryStore } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

const table = (id, kind = "gem") => ({ id, guaranteed: [{ kind }] });
const template = (id) => ({ id, containers: { main: { slots: 5 } } });

/** Returns a function that closes a saved world, and opens it again with other definitions. */
function savedWorld() {
  const store = memoryStore();
  let last: Awaited<ReturnType<typeof startGame>>;
  return async (more, options?) => {
    await last?.room.disconnect();
    const catalog = createCatalog([definitions, more], options);
    last = await startGame({ store, catalog, world: { save: "island" } });
    const alice = await join(last.room, { user: "alice" });
    const { inventory, own } = alice;
    /** The kinds that Alice takes from a chest, or else the refusal's code. */
    const loot = async (id) => {
      const opened = await inventory.open(id);
      if (!opened.ok) return opened.code;
      const kinds = inventory.items(opened.value).map(({ kind }) => kind);
      value(await inventory.moveAll({ parent: opened.value }, own));
      await alice.caughtUp();
      return kinds;
    };
    return { ...last, alice, loot };
  };
}

describe("a saved world whose definitions were renamed", () => {
  for (const rule of ["rollOnOpen", "personal", "save"]) {
    const box = { id: "box", template: "crate", position: HERE, [rule]: true };

    it(`rolls a chest with ${rule} from the table that addChest names today`, async () => {
      const open = savedWorld();
      value((await open({ lootTables: [table("boss")] })).world.addChest({ ...box, loot: "boss" }));
      const { world, loot } = await open({ lootTables: [table("dragon"), table("boss", "helmet")] });
      for (const name of ["dragon", "boss"])
        assert.equal(world.addChest({ ...box, loot: name }).code, "already_seeded");
      assert.deepEqual([await loot("box"), await loot("box")], [["gem"], []]);
    });

    it(`keeps the roll of a chest with ${rule} while its table is gone`, async () => {
      const open = savedWorld();
      value((await open({ lootTables: [table("boss")] })).world.addChest({ ...box, loot: "boss" }));
      const broken = await open({});
      assert.deepEqual([await broken.loot("box"), await broken.loot("box")], ["server_error", "server_error"]);
      assert.equal(takeLogs().match(/no loot table "boss".*renamedLootTables/g).length, 1);
      const renamed = await open({ lootTables: [table("dragon")] }, { renamedLootTables: { boss: "dragon" } });
      assert.deepEqual(await renamed.loot("box"), ["gem"]);
      assert.deepEqual(await (await open({})).loot("box"), [], "what has been rolled needs no table");
    });
  }

  it("restocks as soon as a missing table is back", async () => {
    const pass = stopClock();
    const open = savedWorld();
    const box = { id: "box", template: "crate", position: HERE, restockMs: 1000 };
    const first = await open({ lootTables: [table("boss")] });
    value(first.world.addChest({ ...box, loot: "boss" }));
    assert.deepEqual(await first.loot("box"), ["gem"]);
    const { world, loot, alice } = await open({ lootTables: [table("dragon")] });
    pass(1000);
    assert.deepEqual(await loot("box"), []);
    assert.match(takeLogs(), /no loot table "boss"/);
    world.addChest({ ...box, loot: "dragon" });
    await alice.caughtUp();
    assert.deepEqual(await loot("box"), ["gem"]);
  });

  const hoard = (id, more?) => ({ id, position: HERE, chest: "crate", kind: "gem", personal: true, ...more });
  const ids = (world) => world.chests().map(({ id }) => id);

  it("lets a renamed spawner keep its chests, its items and its timers", async () => {
    const pass = stopClock();
    const open = savedWorld();
    const herb = (id) => ({ id, position: HERE, kind: "helmet", maxAlive: 2, respawnMs: 1000 });
    const first = await open({ spawners: [hoard("old", { maxAlive: 2 }), herb("weed")] });
    assert.deepEqual(await first.loot("old"), ["gem"]);
    value(await first.alice.inventory.pickUp(first.world.worldItems()[0].id));
    await first.alice.caughtUp();

    const { world, loot, alice } = await open(
      { spawners: [hoard("new", { maxAlive: 2 }), herb("herb")] },
      { renamedSpawners: { old: "new", weed: "herb" } },
    );
    assert.deepEqual([ids(world).sort(), await loot("new"), await loot("new#2")], [["new", "new#2"], [], ["gem"]]);
    assert.equal(world.worldItems().length, 1);
    pass(1000);
    await alice.caughtUp();
    assert.equal(world.worldItems().length, 2);
  });

  it("keeps the roll of a chest whose spawner is gone, and opens it beside its replacement", async () => {
    const open = savedWorld();
    await open({ spawners: [hoard("old")] });
    assert.equal(await (await open({ spawners: [hoard("new")] })).loot("old"), "server_error");
    assert.match(takeLogs(), /no spawner "old".*renamedSpawners/);
    const { world, loot } = await open({ spawners: [hoard("new")] }, { renamedSpawners: { old: "new" } });
    const [one, other] = ids(world);
    assert.deepEqual([await loot(one), await loot(other)], [["gem"], ["gem"]]);
  });

  it("keeps chests shut while their template is gone, and rolls none of them twice", async () => {
    const open = savedWorld();
    const lootTables = [table("boss")];
    const add = (world, id, template) => world.addChest({ id, template, position: HERE, loot: "boss", [id]: true });
    const rules = ["rollOnOpen", "personal", "save"];
    const first = await open({ lootTables, inventories: [template("cask")] });
    for (const rule of rules) value(add(first.world, rule, "cask"));
    assert.deepEqual(await first.loot("personal"), ["gem"]);

    const today = { lootTables, inventories: [template("keg")] };
    const second = await open(today);
    assert.equal(await second.loot("save"), "server_error");
    for (const rule of rules) add(second.world, rule, "keg");
    assert.deepEqual([await second.loot("personal"), await second.loot("save")], ["server_error", ["gem"]]);
    assert.match(takeLogs(), /no template "cask".*renamedTemplates/);

    const { loot } = await open(today, { renamedTemplates: { cask: "keg" } });
    assert.deepEqual([await loot("rollOnOpen"), await loot("personal"), await loot("save")], [["gem"], [], []]);
    const older = await open({ lootTables, inventories: [template("cask")] });
    assert.equal(await older.loot("personal"), "server_error", "the older catalog cannot load what Alice has had");
    assert.match(takeLogs(), /no template "keg"/);
  });

  it("needs no rename of a spawner or a loot table once a room has run with it", async () => {
    const open = savedWorld();
    const herb = (id) => ({ id, position: HERE, kind: "helmet" });
    const first = await open({ spawners: [hoard("old"), herb("weed")], lootTables: [table("boss")] });
    const box = value(first.world.addChest({ template: "crate", position: HERE, loot: "boss", rollOnOpen: true }));
    assert.deepEqual(await first.loot("old"), ["gem"]);
    const today = { spawners: [hoard("new"), herb("herb")], lootTables: [table("dragon")] };
    await open(today, { renamedSpawners: { old: "new", weed: "herb" }, renamedLootTables: { boss: "dragon" } });
    const { world, loot } = await open(today);
    assert.deepEqual([ids(world).sort(), world.worldItems().length], [[box.id, "new"], 1]);
    assert.deepEqual([await loot("new"), await loot(box.id)], [[], ["gem"]]);
  });

  it("finds the personal contents of an owner who was away while a template's rename was listed", async () => {
    const open = savedWorld();
    const lootTables = [table("boss", "sword")];
    const first = await open({ lootTables, inventories: [template("cask")] });
    value(first.world.addChest({ id: "box", template: "cask", position: HERE, loot: "boss", personal: true }));
    const { inventory } = first.alice;
    const rolled = inventory.items(value(await inventory.open("box")));
    const today = { lootTables, inventories: [template("keg")] };
    await open(today, { renamedTemplates: { cask: "keg" } });
    const { alice } = await open(today);
    const found = alice.inventory.items(value(await alice.inventory.open("box")));
    assert.deepEqual([found.map(({ id }) => id), rolled.length], [rolled.map(({ id }) => id), 1]);
  });

  it("does not restock a chest because its names or its state were written", async () => {
    const pass = stopClock();
    const open = savedWorld();
    const first = await open({ lootTables: [table("boss")] });
    value(first.world.addChest({ id: "box", template: "crate", position: HERE, loot: "boss", restockMs: 1000 }));
    const { world, loot, alice } = await open(
      { lootTables: [table("dragon")] },
      { renamedLootTables: { boss: "dragon" } },
    );
    value(world.setChestState("box", { painted: true }));
    await alice.caughtUp();
    pass(1000);
    await alice.caughtUp();
    assert.deepEqual(await loot("box"), ["gem"]);
  });

  it("refuses a rename that leads nowhere", () => {
    const options = { renamedLootTables: { boss: "SECRET-TABEL" }, renamedSpawners: { fixed: "listed" } };
    assert.throws(() => createCatalog(definitions, options), /not a loot table.*SECRET-TABLE.*fixed.*still defined/s);
  });
});

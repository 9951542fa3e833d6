import assert from "node:assert/strict";
import type { InventoryStore, SaveResult, StoreSave } from "colyseus-inventory";
import {
  ALICE,
  BOB,
  event,
  grant,
  historyOf,
  item,
  itemIds,
  range,
  roomHolding,
} from "../../src/testing/contract/fixtures.ts";
import { queryPostgres, withMongo } from "./support/launch.ts";
import { perTest } from "./support/per-test.ts";
import { startProxy, type TcpProxy } from "./support/proxy.ts";
import { startSavingChild } from "./support/start-saving-child.ts";
import { freshStoreConfig, interruptDatabase, type StoreConfig } from "./support/stores.ts";

type ServerConfig = Exclude<StoreConfig, { name: "sqlite" }>;

/** Bytes that a driver sends: in the middle of a save, at its very end, and to commit it. */
const WIRE = {
  postgres: { midSave: /inventory_save/, lastBytes: /AS answer/, commit: /inventory_save/ },
  mongodb: { midSave: /inventory_items/, lastBytes: /commitTransaction/, commit: /commitTransaction/ },
};

/** The plugin's default `timeoutMs`, after which a join is refused. MongoDB by itself would wait for 60 s. */
function beforeJoinGivesUp<T>(call: Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(10_000);
  return Promise.race([
    call,
    new Promise<T>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
  ]);
}

async function sendUntilAnswered(store: InventoryStore, save: StoreSave): Promise<SaveResult> {
  for (const _ of range(20)) {
    const result = await store.save(save).catch(() => undefined);
    if (result) return result;
  }
  return store.save(save);
}

for (const name of ["postgres", "mongodb"] as const) {
  describe(`${name} under faults`, () => {
    const { later, open } = perTest();
    let config: ServerConfig;
    let proxy: TcpProxy;
    let proxied: ServerConfig;
    beforeEach(async () => {
      config = (await freshStoreConfig(name)) as ServerConfig;
      proxy = await startProxy(config.url);
      proxied = { ...config, url: proxy.url };
    });

    for (const [signal, count] of [
      ["SIGSTOP", 3],
      ["SIGSTOP", 20_000],
      ["SIGKILL", 3],
    ] as const) {
      it(`lets a taker past a holder that gets ${signal} while saving ${count} items`, async () => {
        const taker = await open(config);
        await taker.findHold(ALICE);
        const holder = await startSavingChild(proxied);
        later(holder.kill);
        await new Promise((resolve) => {
          proxy.beforeSending(WIRE[name].midSave, () => resolve(holder.process.kill(signal)));
          holder.process.send(count);
        });
        assert.equal(await beforeJoinGivesUp(taker.take(ALICE, 1, "taker")), true);
        const seen = await itemIds(taker);
        assert.ok(seen.length === 0 || seen.length === count);
        if (signal === "SIGSTOP") {
          holder.process.kill("SIGCONT");
          assert.deepEqual(
            await holder.answer(),
            seen.length ? { status: "saved" } : { status: "lost", keys: [ALICE] },
          );
        }
        assert.deepEqual(await itemIds(taker), seen);
      });
    }

    it("lets a taker past a holder whose last bytes never arrive", async () => {
      const [taker, holder] = [await open(config), await open(proxied)];
      later(proxy.stop);
      const save = (await roomHolding(holder, ALICE)).build(1, { inserted: [item("a")] });
      const stalled = proxy.stallBefore(WIRE[name].lastBytes);
      holder.save(save).catch(() => {});
      await stalled;
      await taker.findHold(ALICE);
      assert.equal(await beforeJoinGivesUp(taker.take(ALICE, 1, "taker")), true);
      const seen = await itemIds(taker);
      assert.equal((await sendUntilAnswered(holder, save)).status, seen.length ? "saved" : "lost");
    });

    for (const [who, call] of [
      ["another room's save", (store, save) => sendUntilAnswered(store, save)],
      ["an erase", (store) => store.erase(BOB)],
    ] satisfies [string, (store: InventoryStore, save: StoreSave) => Promise<unknown>][]) {
      it(`lets ${who} past a stalled save that deletes the same grant`, async () => {
        const [store, stalling] = [await open(config), await open(proxied)];
        later(proxy.stop);
        await store.addGrant(grant("a", BOB));
        const grants = { put: [], deleted: [{ key: BOB, id: "a" }] };
        const [room, other] = [await roomHolding(stalling, ALICE), await roomHolding(store, "player:carol")];
        const stalled = proxy.stallBefore(WIRE[name].lastBytes);
        room.save({ grants }).catch(() => {});
        await stalled;
        await beforeJoinGivesUp<unknown>(call(store, other.build(1, { grants })));
        assert.equal(await store.findGrant(BOB, "a"), undefined);
      });
    }

    it("lets a taker past a stalled erase, with all of the key's rows", async () => {
      const [store, stalling] = [await open(config), await open(proxied)];
      later(proxy.stop);
      await (await roomHolding(stalling, ALICE)).save({ inserted: [item("a")] });
      const stalled = proxy.stallBefore(WIRE[name].lastBytes);
      stalling.erase(ALICE).catch(() => {});
      await stalled;
      assert.equal(await beforeJoinGivesUp(store.take(ALICE, 1, "taker")), true);
      assert.deepEqual(await itemIds(store), ["a"]);
    });

    it("answers saved, having written once, after a commit's answer is lost", async () => {
      const store = await open(proxied);
      const room = await roomHolding(store, ALICE);
      const lost = proxy.loseAnswerTo(WIRE[name].commit);
      const save = room.build(1, { inserted: [item("a")], history: [event(0)] });
      assert.deepEqual(await sendUntilAnswered(store, save), { status: "saved" });
      await lost;
      assert.deepEqual([await itemIds(store), await historyOf(store)], [["a"], [event(0)]]);
    });

    it("goes on after every connection is cut mid-save, more often than the pool has connections", async () => {
      const store = await open(proxied);
      const room = await roomHolding(store, ALICE);
      for (const index of range(12)) {
        proxy.beforeSending(WIRE[name].midSave, () => {
          proxy.stop();
          proxy.start();
        });
        const save = room.build(index + 1, { inserted: [item(`i${index}`)] });
        assert.deepEqual(await beforeJoinGivesUp(sendUntilAnswered(store, save)), { status: "saved" });
      }
      assert.equal((await itemIds(store)).length, 12);
    });

    it("keeps what it answered through a crash of the database, and gives out no name again", async () => {
      const store = await open(config);
      const names = await Promise.all(range(5).map(() => store.openRoom()));
      const room = await roomHolding(store, ALICE);
      await room.save({ inserted: [item("a")] });
      const back = interruptDatabase(config, 200);
      const save = room.build(2, { inserted: [item("b")] });
      await Promise.all([back, store.save(save).catch(() => {})]);
      assert.deepEqual(await sendUntilAnswered(store, save), { status: "saved" });
      assert.deepEqual(await itemIds(store), ["a", "b"]);
      assert.ok(![...names, room.name].includes(await store.openRoom()));
    });

    it("sets itself up later if the database is down at first use", async () => {
      const url = name === "mongodb" ? `${proxy.url}&serverSelectionTimeoutMS=2000` : proxy.url;
      const store = await open({ ...config, url });
      proxy.stop();
      await assert.rejects(store.openRoom());
      proxy.start();
      assert.equal(await store.addGrant(grant("a")), true);
    });

    it("sets itself up from many connections at once", async () => {
      const stores = await Promise.all(range(6).map(() => open(config)));
      assert.equal(new Set(await Promise.all(stores.map((store) => store.openRoom()))).size, 6);
    });

    it("refuses a newer format", async () => {
      await (await open(config)).openRoom();
      const [stored, format] = [config, 99];
      await (stored.name === "postgres"
        ? queryPostgres(stored.url, `UPDATE ${stored.schema}.inventory_meta SET format = ${format}`)
        : withMongo(stored.url, (client) =>
            client.db(stored.database).collection("inventory_meta").updateOne({}, { $set: { format } }),
          ));
      const store = await open(config);
      for (const call of [() => store.openRoom(), () => store.load(ALICE), () => store.addGrant(grant("a"))]) {
        await assert.rejects(call, /in format 99.*Upgrade the package/);
      }
    });
  });
}

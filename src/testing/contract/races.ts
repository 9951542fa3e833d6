// Each race is run many times and holds under any order, so a right store always passes and a wrong one usually fails.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  ALICE,
  BOB,
  byId,
  type Checks,
  event,
  grant,
  historyOf,
  inventory,
  item,
  itemIds,
  range,
  roomHolding,
  same,
  send,
  together,
} from "./fixtures.ts";

export const raceChecks: Checks = {
  async "gives a key to one of many takers"(store) {
    for (const key of [ALICE, BOB]) {
      for (const epoch of range(4)) {
        const taken = await together(range(8).map((taker) => store.take(key, epoch, `taker${taker}`)));
        assert.equal(taken.filter(Boolean).length, 1);
        same(await store.findHold(key), { epoch: epoch + 1, holder: `taker${taken.indexOf(true)}` });
      }
    }
  },

  async "lets a taker load all of a save that raced it, or refuses the save"(store) {
    for (const round of range(24)) {
      const key = `player:${round}`;
      const room = await roomHolding(store, key);
      // Enough rows that the save is still being written when a taker comes.
      const inserted = range(100).map((index) => item(`${round}-${index}`, { key }));
      const takeAndLoad = async (): Promise<string[]> => {
        if (round > 0) await sleep(round - 1);
        assert.equal(await store.take(key, 1, "taker"), true);
        return itemIds(store, key);
      };
      const [seen, result] = await together([takeAndLoad(), send(store, room.build(1, { inserted }))]);
      assert.notEqual(result.status, "rejected");
      assert.equal(seen.length, result.status === "saved" ? inserted.length : 0, "The taker missed a save.");
      same(await itemIds(store, key), seen);
      same(await store.findHold(key), { epoch: 2, holder: "taker" });
    }
  },

  async "writes a save once when copies of it arrive together"(store) {
    const room = await roomHolding(store, ALICE);
    for (const round of range(8)) {
      // Without an insert, nothing but the room's row can tell the copies apart.
      const inserted = round % 2 === 0 ? [item(`i${round}`)] : [];
      const save = room.build(round + 1, { inserted, history: [event(round)] });
      for (const result of await together(range(4).map(() => send(store, save)))) same(result, { status: "saved" });
    }
    assert.equal((await itemIds(store)).length, 4);
    assert.equal((await historyOf(store)).length, 8);
  },

  async "saves many rooms at once, each under its own number"(store) {
    const play = async (key: string): Promise<void> => {
      const room = await roomHolding(store, key);
      for (const index of range(4)) {
        const save = room.build(index + 1, { inserted: [item(`${key}-${index}`, { key })] });
        same(await send(store, save), { status: "saved" });
        assert.equal((await itemIds(store, key)).length, index + 1);
      }
    };
    await together(range(12).map((index) => play(`player:${index}`)));
  },

  async "saves rooms that put and delete the same grants at once, in any order"(store) {
    const rooms = await together(range(4).map((index) => roomHolding(store, `player:${index}`)));
    for (const round of range(6)) {
      const [old, added] = [round - 1, round].map((batch) => range(20).map((index) => grant(`${batch}-${index}`)));
      const saves = rooms.map((room, index) => {
        const [put = [], deleted = []] = [added, old].map((rows) => (index % 2 === 0 ? rows : rows?.toReversed()));
        return send(store, room.build(round + 1, { grants: { put, deleted } }));
      });
      for (const result of await together(saves)) same(result, { status: "saved" });
      same(byId(await store.waitingGrants([ALICE])), byId(added ?? []));
    }
  },

  async "loses an erased key's save that raced the erase, or erases all of it"(store) {
    for (const round of range(16)) {
      const key = `player:${round}`;
      const room = await roomHolding(store, key);
      const save = room.build(1, {
        holder: room.name,
        put: [inventory(key, key)],
        inserted: range(100).map((index) => item(`${round}-${index}`, { key })),
        grants: { put: [grant("order", key)], deleted: [] },
        history: [event(round, { to: key })],
      });
      const erase = async (): Promise<void> => {
        if (round > 0) await sleep(round - 1);
        await store.erase(key);
      };
      const [, result] = await together([erase(), send(store, save)]);
      assert.notEqual(result.status, "rejected");
      same(await store.keys("", 1), [], "Part of a save outlived the erase.");
      same([await store.findHold(key), await historyOf(store, key)], [{ epoch: 0, holder: null }, []]);
    }
  },

  async "lets a taker that raced an erase keep the key only if it loaded nothing"(store) {
    for (const round of range(24)) {
      const key = `player:${round}`;
      // Half of the keys have no hold for the erase to delete.
      const epoch = round % 2;
      const room = await roomHolding(store, ...(epoch === 0 ? [] : [key]));
      await room.save({ inserted: range(100).map((index) => item(`${round}-${index}`, { key })) });
      const takeAndLoad = async (): Promise<string[] | undefined> => {
        if (round > 3) await sleep(Math.floor(round / 2) - 2);
        return (await store.take(key, epoch, "taker")) ? itemIds(store, key) : undefined;
      };
      const takerFirst = round < 2 ? takeAndLoad() : undefined;
      const [, seen] = await together([store.erase(key), takerFirst ?? takeAndLoad()]);
      const hold = await store.findHold(key);
      if (epoch === 0) assert.ok(seen, "A key is at epoch 0 before this erase and after it.");
      if (epoch === 0 && hold.epoch > 0) same([hold.holder, seen], ["taker", []], "The taker has erased items.");
      else same(hold, { epoch: 0, holder: null });
      same(await itemIds(store, key), []);
    }
  },

  async "loads one moment while saves go on"(store) {
    const room = await roomHolding(store, ALICE);
    const rows = (quantity: number) => range(20).map((index) => item(`i${index}`, { quantity }));
    await room.save({ put: [inventory("bag", ALICE, "1")], inserted: rows(1) });
    let saving = true;
    const write = async (): Promise<void> => {
      for (let number = 2; number <= 30; number++) {
        await room.save({ put: [inventory("bag", ALICE, `${number}`)], updated: rows(number) });
        await sleep(0);
      }
    };
    const read = async (): Promise<void> => {
      for (; saving; await sleep(0)) {
        const { inventories, items } = await store.load(ALICE);
        const quantities = items.map(({ quantity }) => quantity);
        same(quantities, Array(20).fill(Number(inventories[0]?.data)), "A load mixed two saves.");
      }
    };
    const writing = write().finally(() => {
      saving = false;
    });
    await together([writing, read(), read()]);
  },
};

import assert from "node:assert/strict";
import { ALICE, BOB, type Checks, item, itemIds, range, roomHolding, same } from "./fixtures.ts";

export const holdChecks: Checks = {
  async "says whether it is durable"(store) {
    assert.equal(typeof store.durable, "boolean");
  },

  async "names rooms with letters and digits, and never twice"(store) {
    const first = await Promise.all(range(20).map(() => store.openRoom()));
    await Promise.all(first.map((room) => store.closeRoom(room)));
    const names = [...first, ...(await Promise.all(range(20).map(() => store.openRoom())))];
    for (const name of names) assert.match(name, /^[a-z0-9]+$/i);
    assert.equal(new Set(names).size, names.length);
  },

  async "opens a room for a script, which saves as any other does"(store) {
    const room = await roomHolding(store, ALICE);
    const script = await store.openRoom({ script: true });
    assert.notEqual(script, room.name);
    same(await store.save({ ...room.build(1, { inserted: [item("a")] }), room: script }), { status: "saved" });
    same(await itemIds(store), ["a"]);
  },

  async "closes only the room that is named, however often"(store) {
    const [closed, open] = [await store.openRoom(), await roomHolding(store, ALICE)];
    await store.closeRoom(closed);
    await store.closeRoom(closed);
    await open.save();
  },

  async "takes a key only at its epoch"(store) {
    assert.equal(await store.take(ALICE, 1, "early"), false);
    same(await store.findHold(ALICE), { epoch: 0, holder: null });
    assert.equal(await store.take(ALICE, 0, "first"), true);
    for (const epoch of [0, 2]) assert.equal(await store.take(ALICE, epoch, "wrong"), false);
    same(await store.findHold(ALICE), { epoch: 1, holder: "first" });
    assert.equal(await store.take(ALICE, 1, "second"), true);
    same(await store.findHold(ALICE), { epoch: 2, holder: "second" });
    same(await store.findHold(BOB), { epoch: 0, holder: null });
  },

  async "releases only the holds that a save says, and keeps their epochs"(store) {
    const room = await roomHolding(store, ALICE, BOB);
    await room.save({ holds: room.holds.map((hold) => ({ ...hold, release: hold.key === ALICE })) });
    same(await store.findHold(ALICE), { epoch: 1, holder: null });
    same(await store.findHold(BOB), { epoch: 1, holder: room.name });
    assert.equal(await store.take(ALICE, 0, "stale"), false);
    assert.equal(await store.take(ALICE, 1, "next"), true);
  },

  async "treats a key that was never taken as being at epoch 0"(store) {
    const room = await roomHolding(store);
    const holds = (epoch: number) => [{ key: ALICE, epoch, release: false }];
    same(await store.save(room.build(1, { holds: holds(1) })), { status: "lost", keys: [ALICE] });
    await room.save({ holds: holds(0) });
    assert.equal(await store.take(ALICE, 0, "first"), true);
  },

  async "compares keys and ids exactly"(store) {
    const names = ["a", "A", "a ", "\u00e1", "a\u0301", "1", "01", "%", "_", "$a", "a.b", "__proto__"];
    const room = await roomHolding(store, ...names);
    same(new Set(room.holds.map(({ epoch }) => epoch)), new Set([1]));
    await room.save({ inserted: names.map((name) => item(name, { key: name })) });
    await room.save({ deleted: ["a", "%"] });
    for (const name of names) same(await itemIds(store, name), name === "a" || name === "%" ? [] : [name]);
  },
};

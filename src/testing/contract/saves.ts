import assert from "node:assert/strict";
import type { MailStore, SaveResult, StoreSave } from "../../stores/store.ts";
import {
  ALICE,
  BOB,
  type Checks,
  event,
  grant,
  historyOf,
  inventory,
  item,
  itemIds,
  loaded,
  roomHolding,
  type SaveParts,
  same,
  type TestRoom,
} from "./fixtures.ts";

const CAROL = "player:carol";

/** A room after its first save, and the parts of a second that would write some of everything. */
async function busyRoom(store: MailStore): Promise<[TestRoom, Required<Omit<SaveParts, "at" | "holder" | "merge">>]> {
  const room = await roomHolding(store, ALICE, BOB, CAROL);
  for (const id of ["waiting", "claimed", "deleted"]) await store.addGrant(grant(id));
  await room.save({
    put: [inventory("kept"), inventory("dropped")],
    inserted: [item("kept"), item("changed"), item("deleted")],
    claims: [{ key: ALICE, id: "claimed" }],
  });
  const parts = {
    holds: room.holds.map((hold) => ({ ...hold, release: true })),
    put: [inventory("kept", ALICE, "[1]"), inventory("new")],
    dropped: ["dropped"],
    inserted: [item("new")],
    updated: [item("changed", { key: BOB })],
    deleted: ["deleted"],
    claims: [{ key: ALICE, id: "waiting" }],
    grants: {
      put: [{ ...grant("waiting"), data: "[1]" }, { ...grant("claimed"), data: "[2]" }, grant("new", "player:dave")],
      deleted: [{ key: ALICE, id: "deleted" }],
    },
    indexes: [{ key: ALICE, entries: [{ index: "all", rank: 1, id: "a", until: 1 }] }],
    history: [event(0)],
  };
  return [room, parts];
}

async function sendExpectingNoWrite(store: MailStore, save: StoreSave): Promise<SaveResult> {
  const everything = (): Promise<unknown> =>
    Promise.all([
      ...[ALICE, BOB, CAROL].flatMap((key) => [loaded(store, key), store.findHold(key)]),
      store.waitingGrants([ALICE, "player:dave"]),
      ...["waiting", "claimed"].map((id) => store.findGrant(ALICE, id)),
      store.search({ index: "all", now: 0, limit: 1 }),
      historyOf(store),
    ]);
  const before = await everything();
  const result = await store.save(save);
  same(await everything(), before, `A save that was answered "${result.status}" here must write nothing.`);
  return result;
}

function assertRejected(result: SaveResult): void {
  assert.equal(result.status, "rejected");
  assert.match(result.reason, /./);
}

function rejects(flaw: Pick<SaveParts, "inserted" | "updated" | "claims">): Checks[string] {
  return async (store) => {
    const [room, parts] = await busyRoom(store);
    const flawed = {
      ...parts,
      inserted: [...parts.inserted, ...(flaw.inserted ?? [])],
      updated: [...parts.updated, ...(flaw.updated ?? [])],
      claims: [...parts.claims, ...(flaw.claims ?? [])],
    };
    assertRejected(await sendExpectingNoWrite(store, room.build(2, flawed)));
    // The room's row was rolled back too, so the number is still free.
    await room.save(parts);
    same(await itemIds(store), ["kept", "new"]);
  };
}

export const saveChecks: Checks = {
  async "answers a repeated save as saved, and writes it once"(store) {
    const [room, parts] = await busyRoom(store);
    await room.save(parts);
    same(await sendExpectingNoWrite(store, room.build(2, parts)), { status: "saved" });
  },

  async "answers a repeated save as saved after its keys were taken"(store) {
    const [room, parts] = await busyRoom(store);
    await room.save(parts);
    await roomHolding(store, ALICE);
    same(await sendExpectingNoWrite(store, room.build(2, parts)), { status: "saved" });
  },

  async "does not let a repeated save bring back a grant, or delete a later one"(store) {
    const [room, parts] = await busyRoom(store);
    await room.save(parts);
    await store.erase("player:dave");
    assert.equal(await store.addGrant(grant("deleted")), true);
    same(await sendExpectingNoWrite(store, room.build(2, parts)), { status: "saved" });
  },

  async "does not let a late copy of a save undo later ones"(store) {
    const room = await roomHolding(store, ALICE);
    const first = { inserted: [item("a")], put: [inventory("bag")] };
    await room.save(first);
    await room.save({ deleted: ["a"], dropped: ["bag"] });
    same(await sendExpectingNoWrite(store, room.build(1, first)), { status: "saved" });
    await room.save({ inserted: [item("b")] });
    same(await itemIds(store), ["b"]);
  },

  async "rejects a save that skips a number, or whose room is unknown or closed"(store) {
    const [room, parts] = await busyRoom(store);
    assertRejected(await sendExpectingNoWrite(store, room.build(3, parts)));
    assertRejected(await sendExpectingNoWrite(store, { ...room.build(1, parts), room: "unknown" }));
    await store.closeRoom(room.name);
    for (const number of [1, 2]) assertRejected(await sendExpectingNoWrite(store, room.build(number, parts)));
  },

  async "says that a rejection is fatal only if the room is unknown or behind, as after a restore"(store) {
    const [room, parts] = await busyRoom(store);
    const isFatal = async (save: StoreSave): Promise<boolean> => {
      const result = await store.save(save);
      return result.status === "rejected" && result.fatal === true;
    };
    assert.equal(await isFatal(room.build(3, parts)), true);
    assert.equal(await isFatal({ ...room.build(1, parts), room: "unknown" }), true);
    assert.equal(await isFatal(room.build(2, { inserted: [item("kept")] })), false);
  },

  async "answers lost if a key has the save's epoch and another holder, or none"(store) {
    const [room, parts] = await busyRoom(store);
    const holds = parts.holds.filter(({ key }) => key === BOB);
    const lost = { status: "lost", keys: [BOB] };
    same(await sendExpectingNoWrite(store, room.build(2, { ...parts, holds, holder: "another" })), lost);
    await room.save({ holds, holder: room.name });
    same(await sendExpectingNoWrite(store, room.build(3, { holder: room.name })), lost);
  },

  async "answers a save with an epoch that is too high as saved if it has its number, and else as lost"(store) {
    const [room] = await busyRoom(store);
    const holds = [{ key: ALICE, epoch: 2 ** 31 - 1, release: false }];
    same(await sendExpectingNoWrite(store, room.build(1, { holds })), { status: "saved" });
    same(await sendExpectingNoWrite(store, room.build(2, { holds })), { status: "lost", keys: [ALICE] });
  },

  async "answers lost with every key that was taken, and writes nothing"(store) {
    const [room, parts] = await busyRoom(store);
    await roomHolding(store, ALICE, CAROL);
    const result = await sendExpectingNoWrite(store, room.build(2, parts));
    assert.equal(result.status, "lost");
    same(result.keys.toSorted(), [ALICE, CAROL]);
    await room.save({ holds: room.holds.filter(({ key }) => key === BOB), inserted: [item("b", { key: BOB })] });
    same(await itemIds(store, BOB), ["b"]);
  },

  async "checks a key that is only relied on, and before the rows"(store) {
    const [room, parts] = await busyRoom(store);
    await roomHolding(store, CAROL);
    for (const save of [room.build(2, parts), room.build(2, { inserted: [item("kept")] })]) {
      same(await sendExpectingNoWrite(store, save), { status: "lost", keys: [CAROL] });
    }
  },

  "rejects inserting an item that exists, and writes nothing": rejects({ inserted: [item("kept", { key: BOB })] }),
  "rejects updating an item that does not exist, and writes nothing": rejects({ updated: [item("missing")] }),
  "rejects claiming a grant twice, and writes nothing": rejects({ claims: [{ key: ALICE, id: "claimed" }] }),
  "rejects a save that claims one grant twice, and writes nothing": rejects({
    claims: [{ key: ALICE, id: "waiting" }],
  }),
  "rejects claiming another key's grant, and writes nothing": rejects({ claims: [{ key: BOB, id: "waiting" }] }),

  async "leaves the save that it is given unchanged, as it may be sent again"(store) {
    const [room, parts] = await busyRoom(store);
    const before = structuredClone(parts);
    await room.save(parts);
    same(parts, before);
  },
};

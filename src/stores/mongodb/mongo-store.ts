import type { ClientSession, MongoClient } from "mongodb";
import { eraseHistory } from "../erase-history.ts";
import { grantId } from "../grant-id.ts";
import { roomName } from "../room-name.ts";
import { checkMigrated, checkOptionNames, untilItSucceeds } from "../set-up.ts";
import type { GrantRow, HistoryRow, MailStore, StoredGrant, StoreSave } from "../store.ts";
import { isVisiting } from "../visiting.ts";
import { collectionsOf, META, migrate, setUp } from "./collections.ts";
import { eraseRows, eraseSomeHistory } from "./erase.ts";
import { pruneIndexes, search } from "./indexes.ts";
import { listKeys } from "./keys.ts";
import { loadKeys } from "./load.ts";
import { writeSave } from "./save.ts";
import { Sessions, transact } from "./sessions.ts";

export interface MongoStoreOptions {
  /** The database of its collections. Default: the one in the client's URL. */
  readonly database?: string;
}

function lockedKeys({ holds, grants }: StoreSave): string[] {
  return [...new Set([...holds, ...(grants?.put ?? []), ...(grants?.deleted ?? [])].map(({ key }) => key))];
}

/**
 * A store in a MongoDB replica set, for any number of game processes. It makes its indexes on first use. The client
 * stays the game's: close it after the server has shut down. All processes must log in as the same database user, as
 * a taker kills the transaction of a holder that froze or died, and a user may kill only its own.
 */
export function mongoStore(client: MongoClient, options: MongoStoreOptions = {}): MailStore {
  if (typeof client?.startSession !== "function" || typeof client.db !== "function") {
    throw new TypeError("mongoStore needs a client: mongoStore(new MongoClient(url)).");
  }
  checkOptionNames("mongoStore", options, ["database"]);
  if (options.database !== undefined && (typeof options.database !== "string" || options.database === "")) {
    throw new TypeError("The option database of mongoStore must be a name.");
  }
  const database = client.db(options.database);
  const collections = collectionsOf(database);
  const { meta, rooms, holds, grants, history } = collections;
  const sessions = new Sessions(client, collections.sessions);
  const visiting = isVisiting();
  const ready = untilItSucceeds(async () => {
    // The driver connects by itself only once. If that fails, the client stays closed until this is called.
    await client.connect();
    await setUp(database, collections, visiting);
  });
  const whenReady =
    <Parameters extends unknown[], Result>(call: (...parameters: Parameters) => Promise<Result>) =>
    (...parameters: Parameters): Promise<Result> =>
      ready().then(() => call(...parameters));
  const inSnapshot = <T>(read: (session: ClientSession) => Promise<T>): Promise<T> =>
    client.withSession((session) => transact(session, () => read(session)));
  const requireMigrated = async (): Promise<void> =>
    checkMigrated((await meta.findOne(META))?.format, `The MongoDB database ${database.databaseName}`);
  const migrated = untilItSucceeds(requireMigrated);

  return {
    durable: true,
    openRoom: whenReady(async ({ script = false } = {}) => {
      await (script ? requireMigrated() : migrate(collections));
      const counter = await meta.findOneAndUpdate(META, { $inc: { roomsOpened: 1 } }, { returnDocument: "after" });
      if (!counter) throw new Error(`inventory_meta is gone from ${database.databaseName}, so no room can be named.`);
      const name = roomName(counter.roomsOpened);
      await rooms.insertOne({ _id: name, lastSave: 0 });
      return name;
    }),
    closeRoom: whenReady(async (room) => {
      await sessions.unblocking({ room, keys: [] }, rooms.deleteOne({ _id: room }));
    }),
    findHold: whenReady(async (key) => {
      const row = await holds.findOne({ _id: key });
      return { epoch: row?.epoch ?? 0, holder: row?.holder ?? null };
    }),
    take: whenReady(async (key, epoch, holder) => {
      // One write even if there is no row, as an erase could come between making it and raising it.
      const ifAtEpoch = (raised: unknown, field: string) => ({
        $cond: [{ $eq: [{ $ifNull: ["$epoch", 0] }, epoch] }, { $literal: raised }, field],
      });
      const $set = { epoch: ifAtEpoch(epoch + 1, "$epoch"), holder: ifAtEpoch(holder, "$holder") };
      const raise = holds.updateOne({ _id: key }, [{ $set }], { upsert: epoch === 0 });
      const { modifiedCount, upsertedCount } = await sessions.unblocking({ keys: [key] }, raise);
      return modifiedCount + upsertedCount === 1;
    }),
    load: whenReady(async (key) => (await inSnapshot((session) => loadKeys(collections, session, [key])))(key)),
    keys: whenReady((after, limit) => listKeys(collections, after, limit)),
    save: whenReady(async (save) => {
      // A key that was never taken has no row to lock yet.
      for (const { key, epoch } of save.holds) {
        if (epoch === 0)
          await holds.updateOne({ _id: key }, { $setOnInsert: { epoch, holder: null } }, { upsert: true });
      }
      const locks = { room: save.room, keys: lockedKeys(save) };
      return sessions.transact(locks, (session) => writeSave(collections, session, save));
    }),
    addGrant: whenReady(async ({ key, id, data, at }) => {
      const insert = { $setOnInsert: { key, id, data, at, waiting: true } };
      const add = grants.updateOne({ _id: grantId({ key, id }) }, insert, { upsert: true });
      return (await sessions.unblocking({ keys: [key] }, add)).upsertedCount === 1;
    }),
    waitingGrants: whenReady((keys) =>
      grants
        .find({ key: { $in: keys }, waiting: true })
        .sort({ at: 1, id: 1 })
        .project<GrantRow>({ _id: 0, waiting: 0 })
        .toArray(),
    ),
    findGrant: whenReady(
      async (key, id) =>
        (await grants.findOne<StoredGrant>({ _id: grantId({ key, id }) }, { projection: { _id: 0 } })) ?? undefined,
    ),
    erase: whenReady(async (key) => {
      await migrated();
      await sessions.transact({ keys: [key] }, (session) => eraseRows(collections, session, key));
      await eraseHistory(key, () => eraseSomeHistory(collections, key));
    }),
    search: whenReady((query) => inSnapshot((session) => search(collections, session, query))),
    pruneIndexes: whenReady((now, limit) => pruneIndexes(collections, now, limit)),
    // To MongoDB, a limit of 0 means none.
    history: whenReady(async ({ by, value, limit, offset }) => {
      if (limit === 0) return [];
      return history
        .find(by === "item" ? { item: value } : { $or: [{ from: value }, { to: value }] }, { skip: offset, limit })
        .sort({ at: -1, sequence: -1, _id: -1 })
        .project<HistoryRow>({ _id: 0 })
        .toArray();
    }),
    pruneHistory: whenReady(async (before, limit) => {
      if (limit === 0) return 0;
      const old = await history
        .find({ at: { $lt: before } }, { sort: { at: 1 }, limit, projection: { _id: 1 } })
        .toArray();
      if (old.length === 0) return 0;
      return (await history.deleteMany({ _id: { $in: old.map(({ _id }) => _id) } })).deletedCount;
    }),
  };
}

import type { Binary, Collection, CollectionOptions, Db, Document, IndexDescription } from "mongodb";
import { grantId } from "../grant-id.ts";
import { checkFormat, namesTaken, TABLE_NAMES } from "../set-up.ts";
import {
  type GrantRow,
  type HistoryRow,
  type HoldRow,
  type IndexEntry,
  type InventoryRow,
  STORED_FORMAT,
  type StoredItem,
} from "../store.ts";
import { nothingToVisit } from "../visiting.ts";

type Keyed<Fields> = Omit<Fields, "id"> & { _id: string };

export interface Collections {
  readonly meta: Collection<Keyed<{ format: number; roomsOpened: number }>>;
  readonly rooms: Collection<Keyed<{ lastSave: number }>>;
  readonly holds: Collection<Keyed<HoldRow & { saves?: number }>>;
  readonly inventories: Collection<Keyed<InventoryRow>>;
  readonly items: Collection<Keyed<StoredItem>>;
  readonly grants: Collection<GrantRow & { _id: string; waiting: boolean }>;
  readonly history: Collection<HistoryRow>;
  readonly entries: Collection<Omit<IndexEntry, "index"> & { _id: string; key: string }>;
  /** By session id: what the session's latest transaction locks. An erase has no room. */
  readonly sessions: Collection<{ _id: Binary; room: string | null; keys: string[]; at: Date }>;
}

export const META = { _id: "store" } as const;
export const MAJORITY = { w: "majority", journal: true } as const;
const NEWEST_FIRST = { at: -1, sequence: -1, _id: -1 } as const;
export const BY_ITEM = { item: 1, ...NEWEST_FIRST } as const;
const BY_ACTOR = { key: { by: 1 }, partialFilterExpression: { by: { $exists: true } } } as const;

const ENTRY_INDEXES: IndexDescription[] = [{ key: { key: 1 } }, { key: { until: 1 } }];

/** The driver encodes and decodes a batch on the main thread, so a large one would stall every room. */
export const BATCH_ROWS = 2000;

const NAMESPACE_EXISTS = 48;
const DUPLICATE_KEY = 11000;
const SESSION_NOTE_SECONDS = 3600;

export function isDuplicateKey(error: unknown): boolean {
  return (error as { code?: unknown }).code === DUPLICATE_KEY;
}

/** The range of `_id` that has a key's grants, claimed ones too. "\v" is the character after the ids' separator. */
export function grantIdsUnder(key: string): { $gte: string; $lt: string } {
  return { $gte: grantId({ key, id: "" }), $lt: `${key}\v` };
}

export function collectionsOf(database: Db): Collections {
  // Whatever the client's own defaults, nothing is answered that a failover could take back.
  const safe = { writeConcern: MAJORITY, readConcern: "majority", readPreference: "primary" } as const;
  const open = <Row extends Document>(name: string, options?: CollectionOptions): Collection<Row> =>
    database.collection<Row>(name, { ...safe, ...options });
  return {
    meta: open("inventory_meta"),
    rooms: open("inventory_rooms"),
    holds: open("inventory_holds"),
    inventories: open("inventory_inventories"),
    items: open("inventory_items"),
    grants: open("inventory_grants"),
    history: open("inventory_history"),
    entries: open("inventory_index_entries"),
    // A note matters only while its transaction is open, and a failover ends that too.
    sessions: open("inventory_sessions", { writeConcern: { w: 1 }, readConcern: "local" }),
  };
}

/**
 * MongoDB would let the store share a collection with the game, and an empty one may be the game's too. So
 * `inventory_meta` is created first: others are the store's only if that is there, and they are still empty.
 */
async function claimNames(database: Db, meta: Collections["meta"]): Promise<void> {
  const listed = await database.listCollections({}, { nameOnly: true, authorizedCollections: true }).toArray();
  const names = [...TABLE_NAMES, "sessions"]
    .map((name) => `inventory_${name}`)
    .filter((name) => listed.some((collection) => collection.name === name));
  const taken: string[] = [];
  for (const name of names) {
    if (!names.includes(meta.collectionName) || (await database.collection(name).findOne())) taken.push(name);
  }
  // Another process may have finished meanwhile.
  if (await meta.findOne(META, { readConcern: "local" })) return;
  if (taken.length > 0) {
    const advice = 'Give the store a database of its own: mongoStore(client, { database: "inventory" }).';
    throw namesTaken(`The MongoDB database ${database.databaseName}`, taken, advice);
  }
  await database
    .createCollection(meta.collectionName, { writeConcern: MAJORITY })
    .catch((error: { code?: unknown }) => {
      if (error.code !== NAMESPACE_EXISTS) throw error;
    });
}

/** Each step can be repeated, by two processes at once. The format is written last, so it marks a finished set-up. */
export async function setUp(
  database: Db,
  { meta, inventories, items, grants, history, entries, sessions }: Collections,
  visiting: boolean,
): Promise<void> {
  const hello = await database.command({ hello: 1 });
  if (!hello.setName && hello.msg !== "isdbgrid") {
    throw new Error(
      "mongoStore needs transactions, which a standalone MongoDB lacks. Start mongod with --replSet and run " +
        "rs.initiate() once: a set of one member will do.",
    );
  }
  if (!(await meta.findOne(META))) {
    if (visiting) throw nothingToVisit(`The MongoDB database ${database.databaseName}`);
    await claimNames(database, meta);
    await Promise.all([
      inventories.createIndex({ key: 1 }),
      items.createIndex({ key: 1 }),
      grants.createIndex({ key: 1 }, { partialFilterExpression: { waiting: true } }),
      history.createIndexes([
        { key: BY_ITEM },
        { key: { from: 1, ...NEWEST_FIRST } },
        { key: { to: 1, ...NEWEST_FIRST } },
        { key: { at: 1 } },
        BY_ACTOR,
      ]),
      entries.createIndexes(ENTRY_INDEXES),
      sessions.createIndex({ at: 1 }, { expireAfterSeconds: SESSION_NOTE_SECONDS }),
    ]);
    await meta.updateOne(META, { $setOnInsert: { format: STORED_FORMAT, roomsOpened: 0 } }, { upsert: true });
  }
  checkFormat((await meta.findOne(META))?.format, `The MongoDB database ${database.databaseName}`);
}

/** Safe to run from several processes at once, and beside running rooms of the older version. */
export async function migrate({ meta, history, entries }: Collections): Promise<void> {
  if (!(await meta.findOne({ ...META, format: 1 }))) return;
  await history.createIndexes([BY_ACTOR]);
  await entries.createIndexes(ENTRY_INDEXES);
  await meta.updateOne({ ...META, format: 1 }, { $set: { format: 2 } });
}

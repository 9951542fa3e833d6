import type { ClientSession } from "mongodb";
import type { IndexEntry, IndexPosition, IndexQuery, SearchResult } from "../store.ts";
import type { Collections } from "./collections.ts";
import { loadKeys } from "./load.ts";

/** Sorts as the entries do, so the collection's own index serves a search. No safe integer has more than 16 digits. */
export function entryId({ index, rank, id }: IndexPosition & Pick<IndexEntry, "index">): string {
  return `${index}\n${String(rank).padStart(16, "0")}\n${id}`;
}

/** Call it in a transaction. */
export async function search(
  collections: Collections,
  session: ClientSession,
  { index, after, now, limit }: IndexQuery,
): Promise<SearchResult[]> {
  // To MongoDB, a limit of 0 means none.
  if (limit === 0) return [];
  const _id = { $gt: after ? entryId({ index, ...after }) : `${index}\n`, $lt: `${index}\v` };
  const options = { session, limit, sort: { _id: 1 }, hint: { _id: 1 } } as const;
  const entries = await collections.entries.find({ _id, until: { $gt: now } }, options).toArray();
  if (entries.length === 0) return [];
  const rowsOf = await loadKeys(
    collections,
    session,
    entries.map(({ key }) => key),
  );
  return entries.map(({ key, rank, id }) => ({ key, rank, id, ...rowsOf(key) }));
}

export async function pruneIndexes({ entries }: Collections, now: number, limit: number): Promise<number> {
  if (limit === 0) return 0;
  const until = { $lte: now };
  const ended = await entries.find({ until }, { limit, projection: { _id: 1 } }).toArray();
  if (ended.length === 0) return 0;
  return (await entries.deleteMany({ _id: { $in: ended.map(({ _id }) => _id) }, until })).deletedCount;
}

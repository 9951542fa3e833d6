import type { ClientSession } from "mongodb";
import type { StoredRows } from "../store.ts";
import { BATCH_ROWS, type Collections } from "./collections.ts";

/** Call it in a transaction. Resolves with a function that gives the rows of each key. */
export async function loadKeys(
  collections: Collections,
  session: ClientSession,
  keys: readonly string[],
): Promise<(key: string) => StoredRows> {
  const [filter, options] = [{ key: { $in: keys } }, { session, batchSize: BATCH_ROWS }];
  const inventories = Map.groupBy(await collections.inventories.find(filter, options).toArray(), ({ key }) => key);
  const items = Map.groupBy(await collections.items.find(filter, options).toArray(), ({ key }) => key);
  return (key) => ({
    inventories: (inventories.get(key) ?? []).map(({ _id, ...row }) => ({ id: _id, ...row })),
    items: (items.get(key) ?? []).map(({ _id, ...row }) => ({ id: _id, ...row })),
  });
}

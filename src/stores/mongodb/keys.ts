import { byBytes } from "../by-bytes.ts";
import type { Collections } from "./collections.ts";

/** Merges batches from three indexes. `distinct` and `$group` would read all later keys for every page. */
export async function listKeys(collections: Collections, after: string, limit: number): Promise<string[]> {
  const { inventories, items, grants } = collections;
  const options = { sort: { key: 1 }, limit, projection: { _id: 0, key: 1 } } as const;
  let found: string[] = [];
  for (let from: string | undefined = after; from !== undefined && found.length < limit; ) {
    const key: { $gt: string } = { $gt: from };
    const batches: { key: string }[][] = await Promise.all([
      inventories.find({ key }, options).toArray(),
      items.find({ key }, options).toArray(),
      grants.find({ key, waiting: true }, options).toArray(),
    ]);
    // Past the end of a full batch, its collection may have keys that were not read.
    const [end] = batches.flatMap((rows) => rows[limit - 1]?.key ?? []).sort(byBytes);
    const keys = [...new Set(batches.flat().map((row) => row.key))].sort(byBytes);
    found = found.concat(end === undefined ? keys : keys.slice(0, keys.indexOf(end) + 1));
    from = end;
  }
  return found.slice(0, limit);
}

import type { AnyBulkWriteOperation, ClientSession } from "mongodb";
import { MAX_TO_MERGE, rowsToMerge, toHistoryRow } from "../merge-history.ts";
import type { HistoryRow, StoreSave } from "../store.ts";
import { BY_ITEM, type Collections } from "./collections.ts";

type Write = AnyBulkWriteOperation<HistoryRow>;

/** A copy, as the driver adds an _id to what it inserts. */
const inserting = (row: HistoryRow): Write => ({ insertOne: { document: toHistoryRow(row) } });

function addingToLike(row: HistoryRow, since: number): Write {
  const { at, sequence, type, item, kind, quantity, from, to, reason, count = 1, firstAt = at } = row;
  const by = row.by ?? { $exists: false };
  const filter = { item, at: { $gte: since }, kind, from, to, reason, by, quantity: { $lt: MAX_TO_MERGE } };
  const ifStored = (merged: unknown, alone: unknown) => ({
    $cond: [{ $gt: ["$at", null] }, merged, alone ?? "$$REMOVE"],
  });
  const $set = {
    type,
    quantity: { $add: [{ $ifNull: ["$quantity", 0] }, quantity] },
    count: ifStored({ $add: [{ $ifNull: ["$count", 1] }, count] }, row.count),
    firstAt: ifStored({ $min: ["$firstAt", "$at", firstAt] }, row.firstAt),
    at: { $max: ["$at", at] },
    sequence: {
      $cond: [
        {
          $gt: [
            ["$at", "$sequence"],
            [at, sequence],
          ],
        },
        "$sequence",
        sequence,
      ],
    },
  };
  return { updateOne: { filter, update: [{ $set }], upsert: true, hint: BY_ITEM } };
}

/** The writes that add a save's history. */
export async function historyWrites(
  { history }: Collections,
  session: ClientSession,
  save: StoreSave,
): Promise<Write[]> {
  if (!save.merge) return save.history.map(inserting);
  const { since, pooled } = save.merge;
  const recent = (items: readonly { item: string }[]) => ({
    item: { $in: items.map(({ item }) => item) },
    at: { $gte: since },
  });
  const moved = pooled.length > 0 ? await history.find(recent(pooled), { session, hint: BY_ITEM }).toArray() : [];
  const rows = rowsToMerge(save, moved.map(toHistoryRow));
  if (rows.length === 0) return [];
  // An upsert costs several inserts, and the items of a large save are mostly new.
  const grouping = [{ $match: recent(rows) }, { $group: { _id: "$item" } }];
  const seen = new Set((await history.aggregate(grouping, { session, hint: BY_ITEM }).toArray()).map(({ _id }) => _id));
  return [
    ...(moved.length > 0 ? [{ deleteMany: { filter: { _id: { $in: moved.map(({ _id }) => _id) } } } }] : []),
    ...rows.filter(({ item }) => !seen.has(item)).map(inserting),
    ...rows.filter(({ item }) => seen.has(item)).map((row) => addingToLike(row, since)),
  ];
}

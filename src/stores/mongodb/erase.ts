import type { ClientSession } from "mongodb";
import { ROWS_IN_STEP } from "../erase-history.ts";
import { ERASED_OWNER } from "../store.ts";
import { type Collections, grantIdsUnder } from "./collections.ts";

const OWNERS = ["from", "to", "by"];

/** Call it in a transaction. */
export async function eraseRows(collections: Collections, session: ClientSession, key: string): Promise<void> {
  const { holds, inventories, items, grants, entries } = collections;
  if ((await holds.deleteOne({ _id: key }, { session })).deletedCount === 0) {
    // Only a write keeps a taker from loading what is about to be deleted.
    await holds.insertOne({ _id: key, epoch: 0, holder: null }, { session });
    await holds.deleteOne({ _id: key }, { session });
  }
  await inventories.deleteMany({ key }, { session });
  await items.deleteMany({ key }, { session });
  await entries.deleteMany({ key }, { session });
  await grants.deleteMany({ _id: grantIdsUnder(key) }, { session });
}

/** Returns whether there may be more. */
export async function eraseSomeHistory({ history }: Collections, key: string): Promise<boolean> {
  const naming = { $or: OWNERS.map((field) => ({ [field]: key })) };
  const found = await history.find(naming, { limit: ROWS_IN_STEP, projection: { _id: 1 } }).toArray();
  if (found.length === 0) return false;
  const _id = { $in: found.map((row) => row._id) };
  await history.deleteMany({ _id, from: { $in: [key, null] }, to: { $in: [key, null] } }, { hint: { _id: 1 } });
  const replacing = OWNERS.map((field) => [
    field,
    { $cond: [{ $eq: [`$${field}`, { $literal: key }] }, ERASED_OWNER, `$${field}`] },
  ]);
  await history.updateMany({ _id }, [{ $set: Object.fromEntries(replacing) }]);
  // Even after a short batch: a save may have pooled one of its rows, which gives that a new _id.
  return true;
}

import type { AnyBulkWriteOperation, ClientSession, Collection, Document } from "mongodb";
import { grantId } from "../grant-id.ts";
import { answerOutOfTurn, isLost, REJECTED, SAVED } from "../save-results.ts";
import type { SaveResult, StoreSave } from "../store.ts";
import { BATCH_ROWS, type Collections, isDuplicateKey } from "./collections.ts";
import { historyWrites } from "./history.ts";
import { entryId } from "./indexes.ts";

/** Returns how many documents the updates matched. */
async function write<Row extends Document>(
  collection: Collection<Row>,
  session: ClientSession,
  operations: readonly AnyBulkWriteOperation<Row>[],
): Promise<number> {
  let matched = 0;
  for (let start = 0; start < operations.length; start += BATCH_ROWS) {
    matched += (await collection.bulkWrite(operations.slice(start, start + BATCH_ROWS), { session })).matchedCount;
  }
  return matched;
}

function deleting(ids: readonly string[]): { deleteMany: { filter: { _id: { $in: readonly string[] } } } }[] {
  return ids.length > 0 ? [{ deleteMany: { filter: { _id: { $in: ids } } } }] : [];
}

/** The count of saves makes each write a change: one that changes nothing takes no lock. */
async function findLost({ holds }: Collections, session: ClientSession, save: StoreSave): Promise<string[]> {
  const { holder } = save;
  const touches = save.holds.map(({ key, epoch }) => ({
    updateOne: { filter: { _id: key, epoch, ...(holder !== undefined && { holder }) }, update: { $inc: { saves: 1 } } },
  }));
  if ((await write(holds, session, touches)) === touches.length) return [];
  const found = await holds.find({ _id: { $in: save.holds.map(({ key }) => key) } }, { session }).toArray();
  const rows = new Map(found.map((row) => [row._id, row]));
  return save.holds.filter(({ key, epoch }) => isLost(save, epoch, rows.get(key))).map(({ key }) => key);
}

async function writeRows(collections: Collections, session: ClientSession, save: StoreSave): Promise<SaveResult> {
  const { holds, inventories, items, grants, history } = collections;
  const lost = await findLost(collections, session, save);
  if (lost.length > 0) return { status: "lost", keys: lost };
  const released = save.holds.flatMap(({ key, release }) => (release ? key : []));
  if (released.length > 0) await holds.updateMany({ _id: { $in: released } }, { $set: { holder: null } }, { session });

  await write(inventories, session, [
    ...save.inventories.put.map(({ id, key, data }) => ({
      updateOne: { filter: { _id: id }, update: { $set: { key, data } }, upsert: true },
    })),
    ...deleting(save.inventories.deleted),
  ]);

  try {
    const updated = await write(items, session, [
      ...save.items.inserted.map(({ id, ...row }) => ({
        insertOne: { document: { _id: id, ...row, createdAt: save.at, updatedAt: save.at } },
      })),
      ...save.items.updated.map(({ id, ...row }) => ({
        updateOne: { filter: { _id: id }, update: { $set: { ...row, updatedAt: save.at } } },
      })),
      ...deleting(save.items.deleted),
    ]);
    if (updated !== save.items.updated.length) return REJECTED.updated;
  } catch (error) {
    if (isDuplicateKey(error)) return REJECTED.inserted;
    throw error;
  }

  const indexed = (save.indexes ?? []).flatMap(({ key, entries }) => [
    { deleteMany: { filter: { key } } },
    ...entries.map(({ index, ...entry }) => ({
      insertOne: { document: { _id: entryId({ index, ...entry }), key, ...entry } },
    })),
  ]);
  await write(collections.entries, session, indexed);

  await write(history, session, await historyWrites(collections, session, save));

  // Last, as other rooms may be kept waiting from here on.
  const puts = (save.grants?.put ?? []).map(({ key, id, data, at }) => ({
    updateOne: {
      filter: { _id: grantId({ key, id }) },
      update: { $set: { data }, $setOnInsert: { key, id, at, waiting: true } },
      upsert: true,
    },
  }));
  await write(grants, session, puts);
  const claims = save.claims.map((claim) => ({
    updateOne: { filter: { _id: grantId(claim), waiting: true }, update: { $set: { waiting: false } } },
  }));
  if ((await write(grants, session, claims)) !== claims.length) return REJECTED.claim;
  await write(grants, session, deleting(save.grants?.deleted.map(grantId) ?? []));
  return SAVED;
}

/** Call it in a transaction. It aborts that if the save must not happen. */
export async function writeSave(
  collections: Collections,
  session: ClientSession,
  save: StoreSave,
): Promise<SaveResult> {
  const { rooms } = collections;
  const previous = { _id: save.room, lastSave: save.number - 1 };
  const { matchedCount } = await rooms.updateOne(previous, { $set: { lastSave: save.number } }, { session });
  if (matchedCount === 0)
    return answerOutOfTurn(save, (await rooms.findOne({ _id: save.room }, { session }))?.lastSave);
  const result = await writeRows(collections, session, save);
  if (result.status !== "saved") await session.abortTransaction();
  return result;
}

import { answerOutOfTurn, isLost, REJECTED, SAVED } from "../save-results.ts";
import type { HoldRow, SaveResult, StoreSave } from "../store.ts";
import { writeHistory } from "./history.ts";
import type { Prepare } from "./open.ts";

/** Call it in a transaction, and commit only if the answer is `saved`. */
export function writeSave(sql: Prepare, save: StoreSave): SaveResult {
  const advance = sql("UPDATE inventory_rooms SET last_save = last_save + 1 WHERE name = ? AND last_save = ?");
  if (!advance.run(save.room, save.number - 1).changes) {
    const room = sql("SELECT last_save FROM inventory_rooms WHERE name = ?").get(save.room);
    return answerOutOfTurn(save, room?.last_save as number | undefined);
  }

  const touchHold = sql(`
    INSERT INTO inventory_holds (key, epoch) VALUES (?, 0)
    ON CONFLICT DO UPDATE SET saves = saves + 1 RETURNING epoch, holder`);
  const lost = save.holds.filter(({ key, epoch }) => isLost(save, epoch, touchHold.get(key) as HoldRow | undefined));
  if (lost.length > 0) return { status: "lost", keys: lost.map(({ key }) => key) };
  const free = sql("UPDATE inventory_holds SET holder = NULL WHERE key = ?");
  for (const { key, release } of save.holds) if (release) free.run(key);

  const put = sql(`
    INSERT INTO inventory_inventories VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET key = excluded.key, data = excluded.data`);
  for (const { id, key, data } of save.inventories.put) put.run(id, key, data);
  for (const id of save.inventories.deleted) sql("DELETE FROM inventory_inventories WHERE id = ?").run(id);

  const insert = sql("INSERT INTO inventory_items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING");
  for (const { id, key, inventory, kind, version, quantity, place, state } of save.items.inserted) {
    const { changes } = insert.run(id, key, inventory, kind, version, quantity, place, state, save.at, save.at);
    if (!changes) return REJECTED.inserted;
  }
  const update = sql(`
    UPDATE inventory_items
    SET key = ?, inventory = ?, kind = ?, version = ?, quantity = ?, place = ?, state = ?, updated_at = ? WHERE id = ?`);
  for (const { id, key, inventory, kind, version, quantity, place, state } of save.items.updated) {
    const { changes } = update.run(key, inventory, kind, version, quantity, place, state, save.at, id);
    if (!changes) return REJECTED.updated;
  }
  for (const id of save.items.deleted) sql("DELETE FROM inventory_items WHERE id = ?").run(id);

  const putGrant = sql(`
    INSERT INTO inventory_grants VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET data = excluded.data`);
  for (const { key, id, data, at } of save.grants?.put ?? []) putGrant.run(key, id, data, at);
  const claim = sql("UPDATE inventory_grants SET claimed_at = ? WHERE key = ? AND id = ? AND claimed_at IS NULL");
  for (const { key, id } of save.claims) if (!claim.run(save.at, key, id).changes) return REJECTED.claim;
  const deleteGrant = sql("DELETE FROM inventory_grants WHERE key = ? AND id = ?");
  for (const { key, id } of save.grants?.deleted ?? []) deleteGrant.run(key, id);

  for (const { key, entries } of save.indexes ?? []) {
    sql("DELETE FROM inventory_index_entries WHERE key = ?").run(key);
    const add = sql("INSERT INTO inventory_index_entries VALUES (?, ?, ?, ?, ?)");
    for (const { index, rank, id, until } of entries) add.run(index, rank, id, key, until);
  }

  writeHistory(sql, save);
  return SAVED;
}

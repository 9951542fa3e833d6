// An import is built and checked in memory. Then its keys are taken, and one save writes them all.
import { setTimeout as sleep } from "node:timers/promises";
import { isRecord, quote } from "../../catalog/json.ts";
import { checkFields } from "../../engine/arguments.ts";
import { atPath } from "../../engine/item-trees.ts";
import { type Outcome, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import { runTransaction } from "../../engine/transaction.ts";
import { Tree } from "../../engine/tree.ts";
import { pollMsOf } from "../../saving/handover.ts";
import type { Saving } from "../../saving/saving.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import { DEAD_HOLDER } from "../../stores/store.ts";
import type { OwnerId } from "../join-options.ts";
import { buildInventory, INVENTORY_FIELDS } from "./import-inventory.ts";
import type { Draft, Misfit } from "./import-items.ts";
import type { ExportedInventory, OwnerData } from "./owner-data.ts";
import { asScript, type Outside, ownerKeyOf } from "./script.ts";

export const UNCONFIRMED = "The import happened whole or not at all. Call again: `occupied` means that it had.";
const MAX_EXTRA = 256;
const RETRY_MS = 25;

export interface Imported {
  /** What found no room, and went to its inventory's inbox. */
  readonly inbox: readonly Misfit[];
}

interface Part {
  readonly key: string;
  /** What the paths of its fields start with. */
  readonly prefix: string;
  readonly what: string;
  readonly inventory: ExportedInventory;
}

export async function importOwner(outside: Outside, owner: OwnerId, data: OwnerData): Promise<Outcome<Imported>> {
  const parts = partsOf(owner, data);
  return asScript(outside, async (saving) => {
    const { engine } = saving;
    const tree = new Tree(outside.catalog, engine.tree.source);
    const draft: Draft = { tree, versions: new Map(Object.entries(data.versions ?? {})), rows: [], misfits: [] };
    const { outcome } = runTransaction(tree, () => {
      for (const { key, prefix, inventory } of parts) buildInventory(draft, key, prefix, inventory);
    });
    if (!outcome.ok) return outcome;

    // So that a refusal leaves no key taken.
    if (parts.length > 1) for (const part of parts) await refuseIfSaved(outside, part);
    for (const part of parts) await takeUnused(outside, saving, part);
    const records = {
      inventories: new Map(Array.from(tree.inventories, ([id, { record }]) => [id, record])),
      items: new Map(Array.from(tree.items, ([id, { record }]) => [id, record])),
    };
    const written = engine.transact(() => void engine.tree.replace(records, "import"), { rows: draft.rows });
    refuseIf(written.ok ? undefined : written);
    const saved = await withTimeout(saving.saved(), outside.saving.timeoutMs);
    return saved.ok ? { ok: true, value: { inbox: draft.misfits } } : refusal("store_unavailable", UNCONFIRMED);
  });
}

/** In the order of their keys, so that two imports never wait for each other. */
function partsOf(owner: OwnerId, data: OwnerData): Part[] {
  const mainKey = ownerKeyOf(owner);
  checkFields(data, "An import", [...INVENTORY_FIELDS, "extra", "escrows", "versions"]);
  const { extra = {}, escrows, versions = {}, ...own } = data;
  const main = escrows === undefined ? own : { ...own, inbox: withEscrows(own.inbox, escrows) };
  if (!isRecord(versions)) refuse("bad_request", `versions must be an object, not ${quote(versions)}.`);
  if (!isRecord(extra) || Object.keys(extra).length > MAX_EXTRA) {
    refuse("bad_request", `extra must be an object with up to ${MAX_EXTRA} inventories, by name.`);
  }
  const parts = Object.entries(extra as NonNullable<OwnerData["extra"]>).map(([name, inventory]): Part => {
    const path = `extra.${name}`;
    atPath(path, () => checkFields(inventory, "An inventory", INVENTORY_FIELDS));
    const what = `${quote(owner)} already has an inventory named ${quote(name)}.`;
    return { key: atPath(path, () => ownerKeyOf(owner, name)), prefix: `${path}.`, what, inventory };
  });
  if (parts.length === 0 || Object.values(main).some((value) => value !== undefined)) {
    const what = `${quote(owner)} already has an inventory.`;
    parts.push({ key: mainKey, prefix: "", what, inventory: main as ExportedInventory });
  }
  return parts.sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** Whether they would still sell, and to whom, is for the owner to decide anew. */
function withEscrows(inbox: OwnerData["inbox"] = [], escrows: OwnerData["escrows"]): OwnerData["inbox"] {
  if (!Array.isArray(escrows) || !escrows.every((escrow) => Array.isArray(escrow?.items))) {
    refuse("bad_request", "escrows must be a list, and each must have a list of items.");
  }
  return Array.isArray(inbox) ? [...inbox, ...escrows.flatMap(({ items }) => items)] : inbox;
}

async function refuseIfSaved({ store, saving }: Outside, { key, what }: Part): Promise<void> {
  if ((await withTimeout(store.load(key), saving.timeoutMs)).inventories.length > 0) refuse("occupied", what);
}

/**
 * Takes a key that has no rows. Its holder is never asked, which would close a player's game: it is a first join or
 * another import, so it soon saves rows, lets go, or is past its time and dead. A join that comes later waits for us.
 */
async function takeUnused(outside: Outside, { leases }: Saving, part: Part): Promise<void> {
  const { takeoverMs, timeoutMs } = outside.saving;
  const { key } = part;
  for (let seen = { epoch: -1, since: 0 }; ; await sleep(RETRY_MS)) {
    const from = await withTimeout(outside.store.findHold(key), timeoutMs);
    const { epoch, holder } = from;
    if (epoch > 0) await refuseIfSaved(outside, part);
    if (epoch !== seen.epoch) seen = { epoch, since: performance.now() };
    const isHeld = holder !== null && holder !== DEAD_HOLDER;
    if (isHeld && performance.now() - seen.since < takeoverMs + (pollMsOf(holder) === 0 ? 0 : timeoutMs)) continue;
    const taken = await leases.acquire({ key, from, ...FOR_IMPORT });
    if (!taken.ok && taken.code !== "locked") refuse(taken.code, UNCONFIRMED);
    if (taken.ok) return holder === null ? undefined : refuseIfSaved(outside, part);
  }
}

const FOR_IMPORT = { saved: true, yields: true, load: false, onAsked: () => undefined, onTaken(): void {} } as const;

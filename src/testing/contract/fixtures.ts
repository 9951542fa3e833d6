import assert from "node:assert/strict";
import type {
  GrantRow,
  HistoryRow,
  InventoryRow,
  ItemRow,
  MailStore,
  SaveResult,
  StoredRows,
  StoreSave,
} from "../../stores/store.ts";

/** By the promise that each checks. The store is empty. */
export type Checks = Readonly<Record<string, (store: MailStore) => Promise<void>>>;

export const ALICE = "player:alice";
export const BOB = "player:bob";
/** Past 32 bits, as real times are. */
export const NOW = 1_800_000_000_123;

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export function item(id: string, fields: Partial<ItemRow> = {}): ItemRow {
  const place = '{"parent":"bag","container":"main","slot":0}';
  return { id, key: ALICE, inventory: "bag", kind: "ammo/9mm", version: 1, quantity: 1, place, state: "", ...fields };
}

export const inventory = (id: string, key = ALICE, data = "{}"): InventoryRow => ({ id, key, data });
export const grant = (id: string, key = ALICE, at = NOW): GrantRow => ({ key, id, data: '{"items":[]}', at });

export function event(sequence: number, fields: Partial<HistoryRow> = {}): HistoryRow {
  const made = {
    type: "made",
    item: "a",
    kind: "ammo/9mm",
    quantity: 1,
    from: null,
    to: ALICE,
    reason: "loot",
  } as const;
  return { at: NOW, sequence, ...made, ...fields };
}

export interface SaveParts
  extends Partial<
    Pick<StoreSave, "at" | "holder" | "holds" | "claims" | "grants" | "indexes" | "history" | "merge"> &
      StoreSave["items"]
  > {
  readonly put?: readonly InventoryRow[];
  readonly dropped?: readonly string[];
}

/** A room that holds some keys. */
export interface TestRoom {
  readonly name: string;
  readonly holds: StoreSave["holds"];
  build(number: number, parts?: SaveParts): StoreSave;
  /** Sends the room's next save, and asserts that it is saved. */
  save(parts?: SaveParts): Promise<void>;
}

export async function roomHolding(store: MailStore, ...keys: string[]): Promise<TestRoom> {
  const name = await store.openRoom();
  const holds: StoreSave["holds"][number][] = [];
  for (const key of keys.sort()) {
    const { epoch } = await store.findHold(key);
    assert.equal(await store.take(key, epoch, name), true, `${key} could not be taken at its own epoch.`);
    holds.push({ key, epoch: epoch + 1, release: false });
  }
  let saves = 0;
  const build: TestRoom["build"] = (number, parts = {}) => {
    const { put = [], dropped = [], inserted = [], updated = [], deleted = [], ...rest } = parts;
    const rows = { inventories: { put, deleted: dropped }, items: { inserted, updated, deleted } };
    return { room: name, number, at: NOW, holds, claims: [], history: [], ...rows, ...rest };
  };
  return {
    name,
    holds,
    build,
    save: async (parts) => same(await store.save(build(++saves, parts)), { status: "saved" }),
  };
}

/** Strict, except about prototypes: some drivers' rows have none. */
export function same(actual: unknown, expected: unknown, message?: string): void {
  assert.deepEqual(structuredClone(actual), structuredClone(expected), message);
}

export function byId<Row extends { readonly id: string }>(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => (a.id < b.id ? -1 : 1));
}

/** A load, in an order that can be compared. */
export async function loaded(store: MailStore, key = ALICE): Promise<StoredRows> {
  const { inventories, items } = await store.load(key);
  return { inventories: byId(inventories), items: byId(items) };
}

export async function itemIds(store: MailStore, key = ALICE): Promise<string[]> {
  return (await loaded(store, key)).items.map(({ id }) => id);
}

export function historyOf(store: MailStore, value = ALICE, limit = 1000, offset = 0): Promise<HistoryRow[]> {
  return store.history({ by: "owner", value, limit, offset });
}

const MAX_SENDS = 5;

/** A store may throw when calls collide. A room then sends the same save again. */
export async function send(store: MailStore, save: StoreSave): Promise<SaveResult> {
  for (let sends = 1; ; sends++) {
    try {
      return await store.save(save);
    } catch (error) {
      if (sends === MAX_SENDS) throw error;
    }
  }
}

/** Waits for all, so that a failing test leaves no call running on a store that is being closed. */
export async function together<const Calls extends readonly unknown[]>(calls: Calls) {
  await Promise.allSettled(calls);
  return Promise.all(calls);
}

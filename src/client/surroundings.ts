import type { InventoryState } from "../../schema/index.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Item } from "../engine/records.ts";
import { stateFromText } from "../engine/state.ts";
import { type Chest, toPosition, type Unavailable, type WorldItem } from "../protocol/player-verbs.ts";
import { decodeItem, kindOf } from "./decode.ts";
import type { Touched } from "./patch-log.ts";
import { EMPTY, idOf, reuse } from "./stable.ts";

/** An inventory that the player sees besides their own. */
export interface OpenedInventory {
  readonly id: string;
  readonly readOnly: boolean;
  /** The chest's id, if the player opened it as one. */
  readonly chest?: string;
}

function byId(a: { readonly id: string }, b: { readonly id: string }): number {
  return a.id < b.id ? -1 : 1;
}

/** Snapshots of all that a client sees outside its inventories. Each list is the same object until it changes. */
export class Surroundings {
  inventory = "";
  inbox = "";
  opened: readonly OpenedInventory[] = EMPTY;
  unavailable: readonly Unavailable[] = EMPTY;
  worldItems: readonly WorldItem[] = EMPTY;
  chests: readonly Chest[] = EMPTY;
  equipment: ReadonlyMap<string, readonly Item[]> = new Map();
  /** The schema objects that the snapshots were made from. */
  readonly #read = new WeakSet<object>();

  /** Returns whether anything changed. */
  sync(catalog: Catalog, root: InventoryState, sessionId: string, touched: readonly Touched[] | undefined): boolean {
    if (this.#read.has(root) && touched?.every(({ ref }) => !this.#read.has(ref))) return false;
    this.#read.add(root);
    const before = this.#all();
    const player = this.#entries(root.players).find(([id]) => id === sessionId)?.[1];
    const chestIds = new Map(this.#entries(player?.openedChests));
    this.inventory = player?.inventory ?? this.inventory;
    this.inbox = player?.inbox ?? this.inbox;
    this.opened = this.#list(this.opened, player?.opened, (id, access) => ({
      id,
      readOnly: access !== "full",
      ...(chestIds.has(id) && { chest: chestIds.get(id) }),
    }));
    this.unavailable = this.#list(this.unavailable, player?.unavailable, (id, { kind, quantity }) => ({
      id,
      kind,
      quantity,
    }));
    this.worldItems = this.#list(this.worldItems, root.worldItems, (id, entry) => ({
      id,
      kind: kindOf(catalog, entry),
      quantity: entry.quantity,
      state: stateFromText(entry.state),
      position: toPosition(entry),
    }));
    this.chests = this.#list(this.chests, root.chests, (_, entry) => ({
      id: entry.id,
      template: entry.template,
      position: toPosition(entry),
    }));
    this.equipment = new Map(
      this.#entries(root.equipment).map(([session, { items }]) => [
        session,
        this.#list(this.equipment.get(session) ?? EMPTY, items, (id, entry) => decodeItem(catalog, id, entry)),
      ]),
    );
    const after = this.#all();
    return before.length !== after.length || before.some((part, index) => part !== after[index]);
  }

  #all(): unknown[] {
    const { inventory, opened, unavailable, worldItems, chests, equipment } = this;
    return [inventory, opened, unavailable, worldItems, chests, ...[...equipment].flat()];
  }

  #entries<Value>(map: Map<string, Value> | undefined): [string, Value][] {
    const entries = [...(map ?? [])];
    if (map) this.#read.add(map);
    for (const [, value] of entries) if (value instanceof Object) this.#read.add(value);
    return entries;
  }

  #list<Value, Row extends { readonly id: string }>(
    old: readonly Row[],
    map: Map<string, Value> | undefined,
    decode: (key: string, value: Value) => Row,
  ): readonly Row[] {
    const rows = this.#entries(map).map(([key, value]): Row => Object.freeze(decode(key, value)));
    return reuse(old, rows.sort(byId), idOf);
  }
}

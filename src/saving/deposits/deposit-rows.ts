// The rows of deposits, kept in step with the items that they stand for.
import { MAIN } from "../../catalog/built-in-templates.ts";
import type { Change } from "../../engine/changes.ts";
import { type Inventory, type Item, isAt, placeAt } from "../../engine/records.ts";
import type { Lease } from "../lease.ts";
import type { Flow, Share } from "./shares.ts";

export interface Deposit {
  readonly parcel: Inventory;
  readonly lease: Lease;
  /** Whether a save has, or will have, the parcel's own rows. */
  announced: boolean;
  /** How many item rows it has, and how many slots it has given out. */
  rows: number;
  slots: number;
  /** How many items in the room it has a share of. The rest of its rows are of places that are gone. */
  shares: number;
}

export interface StoredShare extends Share {
  readonly deposit: Deposit;
  /** It has the item's own id, unless another share of the stack has that. */
  readonly row: Item;
}

/** What a transaction does to the deposits' rows. */
export interface RowChanges {
  /** Saved before the transaction's own changes, and after them: an item's id is in one row at a time. */
  readonly removals: Change[];
  readonly writes: Change[];
  readonly touched: Set<Deposit>;
  undo(): void;
}

export const NONE: readonly StoredShare[] = Object.freeze([]);

export function removalOf({ deposit, row }: StoredShare): Change {
  return { type: "removed", item: row, inventory: deposit.parcel.id, reason: REASON };
}

const REASON = "deposit";

export class DepositRows {
  /** By item id. An item that is not loaded, as in a closed personal chest, keeps its shares. */
  readonly #shares = new Map<string, readonly StoredShare[]>();
  readonly #depositOf: (owner: string) => Deposit;
  readonly #newId: () => string;

  /** `depositOf` gives the one that takes an owner's next share. */
  constructor(depositOf: (owner: string) => Deposit, newId: () => string) {
    this.#depositOf = depositOf;
    this.#newId = newId;
  }

  get isEmpty(): boolean {
    return this.#shares.size === 0;
  }

  of(itemId: string): readonly StoredShare[] {
    return this.#shares.get(itemId) ?? NONE;
  }

  set(itemId: string, shares: readonly StoredShare[]): void {
    for (const { deposit } of this.of(itemId)) deposit.shares--;
    for (const { deposit } of shares) deposit.shares++;
    if (shares.length > 0) this.#shares.set(itemId, shares);
    else this.#shares.delete(itemId);
  }

  /** The ids of the items that it has a share of, with all their shares. */
  sharedBy(deposit: Deposit): [string, readonly StoredShare[]][] {
    return [...this.#shares].filter(([, shares]) => shares.some((each) => each.deposit === deposit));
  }

  /** Gives items their new shares. The rows of those in the inventories that have `vanished` stay as they are. */
  assign(assigned: ReadonlyMap<Flow, readonly Share[]>, vanished: ReadonlySet<string>): RowChanges {
    const earlier = new Map(Array.from(assigned.keys(), ({ item }) => [item.id, this.of(item.id)]));
    const rowsBefore = new Map([...earlier.values()].flat().map(({ deposit }) => [deposit, deposit.rows]));
    for (const [{ item }, shares] of assigned) this.set(item.id, this.#keep(item, shares, rowsBefore));

    const [removals, writes, touched] = [[] as Change[], [] as Change[], new Set<Deposit>()];
    for (const flow of assigned.keys()) {
      if (vanished.has(flow.inventory)) continue;
      const { item } = flow;
      const [before, after] = [earlier.get(item.id) ?? NONE, this.of(item.id).map((each) => this.#place(each, item))];
      this.set(item.id, after);
      for (const share of before) {
        const { deposit, row } = share;
        if (after.some((each) => each.deposit === deposit && each.row.id === row.id)) continue;
        removals.push(removalOf(share));
        touched.add(deposit);
        deposit.rows--;
      }
      for (const { deposit, row } of after) {
        const was = before.find((each) => each.deposit === deposit && each.row.id === row.id)?.row;
        const same = was?.kind === row.kind && was.quantity === row.quantity && was.state === row.state;
        if (same && isAt(was.place, row.place)) continue;
        const change = { item: row, inventory: deposit.parcel.id, reason: REASON };
        writes.push(was ? { type: "changed", before: was, ...change } : { type: "added", ...change });
        touched.add(deposit);
      }
    }

    const undo = (): void => {
      for (const [id, shares] of earlier) this.set(id, shares);
      for (const [deposit, rows] of rowsBefore) deposit.rows = rows;
    };
    return { removals, writes, touched, undo };
  }

  /** Gives an item's shares their rows, which `#place` then puts in their places. Notes in `rowsBefore` what it raises. */
  #keep(item: Item, shares: readonly Share[], rowsBefore: Map<Deposit, number>): StoredShare[] {
    const known = this.of(item.id).filter(({ owner }) => shares.some((share) => share.owner === owner));
    let idIsFree = known.every(({ row }) => row.id !== item.id);
    return shares.map(({ owner, quantity }) => {
      const old = known.find((each) => each.owner === owner);
      if (old) return { ...old, quantity, row: { ...old.row, kind: item.kind, quantity, state: item.state } };
      const [deposit, id] = [this.#depositOf(owner), idIsFree ? item.id : this.#newId()];
      idIsFree = false;
      if (!rowsBefore.has(deposit)) rowsBefore.set(deposit, deposit.rows);
      deposit.rows++;
      return { owner, quantity, deposit, row: { ...item, id, quantity } };
    });
  }

  /** A row lies in its bag if that is in the same deposit, and otherwise in a slot of the parcel. */
  #place(share: StoredShare, { place }: Item): StoredShare {
    const { deposit, row } = share;
    const inOwnBag = this.of(place.parent).some((bag) => bag.deposit === deposit && bag.row.id === place.parent);
    if (inOwnBag) return { ...share, row: { ...row, place } };
    if (row.place.parent === deposit.parcel.id) return share;
    return { ...share, row: { ...row, place: placeAt(deposit.parcel.id, MAIN, { slot: deposit.slots++ }) } };
  }
}

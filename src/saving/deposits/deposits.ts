// What players put into unsaved inventories is saved as parcels to themselves, whose rows follow the items. The room holds
// their leases. When it closes or dies, the parcels arrive with whatever nobody took.
import { GROUND, MAIN } from "../../catalog/built-in-templates.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { Change } from "../../engine/changes.ts";
import { type Inventory, type Item, isAt, placeAt } from "../../engine/records.ts";
import { logError } from "../../log.ts";
import type { GrantRow } from "../../stores/store.ts";
import type { Player } from "../../verbs/player.ts";
import type { Entry } from "../build-save.ts";
import { ownerOf, parseKey } from "../keys.ts";
import { type Lease, leaseKeyOf } from "../lease.ts";
import type { Leases } from "../leases.ts";
import { newParcel, noticesOf } from "../mail/parcel.ts";
import type { Saver } from "../saver.ts";
import type { SavingEngine } from "../saving-engine.ts";
import { flowsOf, reassign, type Share, type Zone } from "./shares.ts";

interface Deposit {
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

interface StoredShare extends Share {
  readonly deposit: Deposit;
  /** It has the item's own id, unless another share of the stack has that. */
  readonly row: Item;
}

/** Given an unsaved inventory: whether what is put there is lost with it. */
export type Forfeit = (inventory: Inventory) => boolean;

export interface DepositsParts {
  readonly engine: SavingEngine;
  readonly leases: Leases;
  readonly saver: Saver;
  readonly forfeit: Forfeit;
  /** Tells an owner's room that they have mail. */
  ping(ownerKey: string): Promise<void>;
}

const NONE: readonly StoredShare[] = Object.freeze([]);
const REASON = "deposit";

export class Deposits {
  readonly #parts: DepositsParts;
  /** Those that the room holds. */
  readonly #all = new Set<Deposit>();
  /** By item id. An item that is not loaded, as in a closed personal chest, keeps its shares. */
  readonly #shares = new Map<string, readonly StoredShare[]>();
  /** The one that takes each owner's next share. */
  readonly #latest = new Map<string, Deposit>();
  /** Items of deposits that another room has delivered. */
  readonly #revoked = new Set<string>();

  constructor(parts: DepositsParts) {
    this.#parts = parts;
    parts.engine.observe((_, cause) => {
      if (cause === "unload") for (const deposit of this.#latest.values()) this.#sendIfDone(deposit);
      if (cause === "load" && this.#revoked.size > 0) queueMicrotask(() => this.#removeRevoked());
    });
  }

  /** The keys of those who have one here. */
  owners(): string[] {
    return [...new Set(Array.from(this.#all, ({ lease }) => ownerOf(lease.key)))];
  }

  /** Whether some changes touch a deposit that the room has let go. */
  areFrozen(changes: readonly Change[]): boolean {
    const isFrozen = ({ deposit }: StoredShare): boolean => deposit.lease.status !== "held";
    return this.#shares.size > 0 && changes.some((each) => "item" in each && this.#of(each.item.id).some(isFrozen));
  }

  /** What a committed transaction's entry needs in order to save its deposits. It adds their leases to `written`. */
  follow(
    changes: readonly Change[],
    written: Map<string, Lease>,
    player: Player | undefined,
  ): (Pick<Entry, "stored" | "undo"> & { notices: GrantRow[] }) | undefined {
    const actor = player?.owner !== undefined && player.opened.size > 0 ? player : undefined;
    const matters = (change: Change): boolean =>
      "item" in change &&
      (this.#shares.has(change.item.id) || (!written.has(change.inventory) && !!actor?.opened.has(change.inventory)));
    if ((!actor && this.#shares.size === 0) || !changes.some(matters)) return undefined;

    const zones = new Map<string, Zone>();
    const flows = flowsOf(changes, (id) => {
      if (!zones.has(id)) zones.set(id, written.has(id) ? "saved" : this.#zoneOf(id, actor));
      return zones.get(id) as Zone;
    });
    const isSaved = (change: Change): boolean =>
      written.has(change.inventory) || ("from" in change && written.has(change.from));
    const saved = changes.filter(isSaved);
    const earlier = new Map(flows.map(({ item }) => [item.id, this.#of(item.id)]));
    const vanished = vanishedIn(changes);
    const held = new Set([...earlier.values()].flat().map(({ deposit }) => deposit));
    const rowsBefore = new Map(Array.from(held, (deposit) => [deposit, deposit.rows]));
    const assigned = reassign(flows, (id) => this.#of(id), actor?.ownerKey);
    for (const [{ item }, shares] of assigned) this.#set(item.id, this.#keep(item, shares, rowsBefore));

    const [removals, writes, touched] = [[] as Change[], [] as Change[], new Set<Deposit>()];
    for (const flow of flows) {
      if (vanished.has(flow.inventory)) continue;
      const { item } = flow;
      const [before, after] = [earlier.get(item.id) ?? NONE, this.#of(item.id).map((each) => this.#place(each, item))];
      this.#set(item.id, after);
      for (const { deposit, row } of before) {
        if (after.some((each) => each.deposit === deposit && each.row.id === row.id)) continue;
        removals.push({ type: "removed", item: row, inventory: deposit.parcel.id, reason: REASON });
        touched.add(deposit);
        deposit.rows--;
      }
      for (const { deposit, row } of after) {
        const was = before.find((each) => each.deposit === deposit && each.row.id === row.id)?.row;
        if (was?.quantity === row.quantity && was.state === row.state && isAt(was.place, row.place)) continue;
        const change = { item: row, inventory: deposit.parcel.id, reason: REASON };
        writes.push(was ? { type: "changed", before: was, ...change } : { type: "added", ...change });
        touched.add(deposit);
      }
    }

    // Once the entry has been added.
    for (const deposit of held) if (deposit.shares === 0) queueMicrotask(() => this.#sendIfDone(deposit));

    const fresh = [...touched].filter(({ announced }) => !announced);
    for (const { parcel, lease } of touched) written.set(parcel.id, lease);
    for (const deposit of fresh) {
      deposit.announced = true;
      writes.push({ type: "inventory", inventory: deposit.parcel.id, after: deposit.parcel });
    }
    return {
      stored: [...removals, ...saved, ...writes],
      notices: fresh.flatMap(({ parcel }) => noticesOf(parcel)),
      undo: () => {
        for (const [id, shares] of earlier) this.#set(id, shares);
        for (const deposit of fresh) deposit.announced = false;
        for (const [deposit, rows] of rowsBefore) deposit.rows = rows;
      },
    };
  }

  #of(itemId: string): readonly StoredShare[] {
    return this.#shares.get(itemId) ?? NONE;
  }

  #set(itemId: string, shares: readonly StoredShare[]): void {
    for (const { deposit } of this.#of(itemId)) deposit.shares--;
    for (const { deposit } of shares) deposit.shares++;
    if (shares.length > 0) this.#shares.set(itemId, shares);
    else this.#shares.delete(itemId);
  }

  #zoneOf(inventoryId: string, actor: Player | undefined): Zone {
    const inventory = this.#parts.engine.tree.inventories.get(inventoryId)?.record;
    if (!inventory || inventory.template === GROUND || parseKey(leaseKeyOf(inventory))?.type === "player")
      return "gone";
    try {
      if (this.#parts.forfeit(inventory)) return "gone";
    } catch (error) {
      logError("forfeit failed, so the deposit is kept.", error);
    }
    // Where a player may not put anything, it is the game that takes it from them, as a shop takes its price.
    const access = actor?.opened.get(inventoryId)?.access;
    return access === "put" || access === "full" ? "open" : "unsaved";
  }

  /** Gives an item's shares their rows, which `#place` then puts in their places. Notes in `rowsBefore` what it raises. */
  #keep(item: Item, shares: readonly Share[], rowsBefore: Map<Deposit, number>): StoredShare[] {
    const known = this.#of(item.id).filter(({ owner }) => shares.some((share) => share.owner === owner));
    let idIsFree = known.every(({ row }) => row.id !== item.id);
    return shares.map(({ owner, quantity }) => {
      const old = known.find((each) => each.owner === owner);
      if (old) return { ...old, quantity, row: { ...old.row, quantity, state: item.state } };
      const [deposit, id] = [this.#depositOf(owner), idIsFree ? item.id : this.#parts.engine.tree.newId()];
      idIsFree = false;
      if (!rowsBefore.has(deposit)) rowsBefore.set(deposit, deposit.rows);
      deposit.rows++;
      return { owner, quantity, deposit, row: { ...item, id, quantity } };
    });
  }

  /** A row lies in its bag if that is in the same deposit, and otherwise in a slot of the parcel. */
  #place(share: StoredShare, { place }: Item): StoredShare {
    const { deposit, row } = share;
    const inOwnBag = this.#of(place.parent).some((bag) => bag.deposit === deposit && bag.row.id === place.parent);
    if (inOwnBag) return { ...share, row: { ...row, place } };
    if (row.place.parent === deposit.parcel.id) return share;
    return { ...share, row: { ...row, place: placeAt(deposit.parcel.id, MAIN, { slot: deposit.slots++ }) } };
  }

  #depositOf(owner: string): Deposit {
    const latest = this.#latest.get(owner);
    if (latest?.lease.status === "held" && latest.rows < LIMITS.parcelItems) return latest;
    const { engine, leases } = this.#parts;
    const parcel = newParcel(engine.tree.newId(), owner, { sentAt: Date.now(), deposit: true });
    const lease = leases.create(leaseKeyOf(parcel) as string, {
      onTaken: () => this.#revoke(deposit),
      onInsisted: () => this.#disown(deposit),
    });
    const deposit: Deposit = { parcel, lease, announced: false, rows: 0, slots: 0, shares: 0 };
    this.#latest.set(owner, deposit);
    this.#all.add(deposit);
    return deposit;
  }

  /** Lets go of one that has nothing left in the room. An empty one is erased, unless its owner is here to use it again. */
  #sendIfDone(deposit: Deposit): void {
    const { leases, saver, ping } = this.#parts;
    const { parcel, lease } = deposit;
    const owner = ownerOf(lease.key);
    if (deposit.shares > 0 || (deposit.rows === 0 && leases.get(owner)?.status === "held")) return;
    if (this.#latest.get(owner) === deposit) this.#latest.delete(owner);
    // Until then an undo may give it its shares back.
    void saver.saved().then(({ ok }) => {
      if (!ok || lease.status !== "held" || !this.#forget(deposit)) return;
      if (deposit.rows > 0) return leases.release(lease).then(() => ping(owner));
      const deleted = noticesOf(parcel).map(({ key, id }) => ({ key, id }));
      saver.add({ changes: [], written: new Map(), reliesOn: lease, grants: { put: [], deleted } });
      return void leases.erase(lease);
    });
  }

  /** Its owner is being erased, so their units become the game's. */
  #disown(deposit: Deposit): void {
    const { leases, saver } = this.#parts;
    const { parcel, lease } = deposit;
    const earlier = this.#sharedBy(deposit);
    const stored = earlier.map(([id, shares]): Change => {
      this.#set(
        id,
        shares.filter((each) => each.deposit !== deposit),
      );
      const { row } = shares.find((each) => each.deposit === deposit) as StoredShare;
      return { type: "removed", item: row, inventory: parcel.id, reason: REASON };
    });
    const undo = (): void => {
      for (const [id, shares] of earlier) this.#set(id, shares);
      queueMicrotask(() => this.#revoke(deposit));
    };
    saver.add({ changes: [], stored, undo, written: new Map([[parcel.id, lease]]) });
    this.#forget(deposit);
    void leases.release(lease);
  }

  /** Returns whether the room still had it. */
  #forget(deposit: Deposit): boolean {
    const owner = ownerOf(deposit.lease.key);
    if (this.#latest.get(owner) === deposit) this.#latest.delete(owner);
    return this.#all.delete(deposit);
  }

  /** The ids of the items that it has a share of, with all their shares. */
  #sharedBy(deposit: Deposit): [string, readonly StoredShare[]][] {
    return [...this.#shares].filter(([, shares]) => shares.some((each) => each.deposit === deposit));
  }

  /** Its owner has these items back. Other players' shares of the same stacks, and of what a bag held, return later. */
  #revoke(deposit: Deposit): void {
    this.#forget(deposit);
    for (const [id] of this.#sharedBy(deposit)) this.#revoked.add(id);
    this.#removeRevoked();
  }

  #removeRevoked(): void {
    const { engine } = this.#parts;
    const loaded = [...this.#revoked].filter((id) => engine.item(id));
    const ids = loaded.flatMap((id) => [id, ...engine.items(id).map((inside) => inside.id)]);
    for (const id of ids) {
      this.#revoked.delete(id);
      this.#set(id, NONE);
    }
    if (ids.length > 0)
      engine.overwrite({ inventories: new Map(), items: new Map(ids.map((id) => [id, undefined])) }, "unload");
  }
}

/**
 * The inventories whose deposits return though a transaction deleted them: a chest that despawns, and a player's own
 * contents of a personal one, which are under a lease. Only if no unit goes anywhere, as one that merges is `removed` too.
 */
function vanishedIn(changes: readonly Change[]): Set<string> {
  if (changes.some(({ type }) => type !== "removed" && type !== "inventory")) return new Set();
  const despawns = changes.some((change) => change.type === "removed" && change.reason === "despawn");
  const vanishes = (change: Change): boolean =>
    change.type === "inventory" && !change.after && (despawns || leaseKeyOf(change.before) !== undefined);
  return new Set(changes.filter(vanishes).map(({ inventory }) => inventory));
}

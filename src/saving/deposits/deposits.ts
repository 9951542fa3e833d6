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
import { parseKey } from "../keys.ts";
import { type Lease, leaseKeyOf } from "../lease.ts";
import type { Leases } from "../leases.ts";
import { newParcel, noticesOf } from "../mail/parcel.ts";
import type { SavingEngine } from "../saving-engine.ts";
import { type Flow, flowsOf, reassign, type Share, type Zone } from "./shares.ts";

interface Deposit {
  readonly parcel: Inventory;
  readonly lease: Lease;
  /** Whether a save has, or will have, the parcel's own rows. */
  announced: boolean;
  /** About how many rows it has, and how many slots it has given out. */
  rows: number;
  slots: number;
}

interface StoredShare extends Share {
  readonly deposit: Deposit;
  /** It has the item's own id, unless another share of the stack has that. */
  readonly row: Item;
}

/** Given an unsaved inventory: whether what is put there is lost with it. */
export type Forfeit = (inventory: Inventory) => boolean;

const NONE: readonly StoredShare[] = Object.freeze([]);
const REASON = "deposit";

export class Deposits {
  readonly #engine: SavingEngine;
  readonly #leases: Leases;
  readonly #forfeit: Forfeit;
  /** By item id. An item that is not loaded, as in a closed personal chest, keeps its shares. */
  readonly #shares = new Map<string, readonly StoredShare[]>();
  /** The one that takes each owner's next share. */
  readonly #latest = new Map<string, Deposit>();
  /** Items of deposits that another room has delivered. */
  readonly #revoked = new Set<string>();

  constructor(engine: SavingEngine, leases: Leases, forfeit: Forfeit) {
    this.#engine = engine;
    this.#leases = leases;
    this.#forfeit = forfeit;
    engine.observe((_, cause) => {
      if (cause === "load" && this.#revoked.size > 0) queueMicrotask(() => this.#removeRevoked());
    });
  }

  /** The keys of those who have made one. */
  owners(): string[] {
    return [...this.#latest.keys()];
  }

  /** Whether some changes touch a deposit that the room has let go. */
  areFrozen(changes: readonly Change[]): boolean {
    const isFrozen = ({ deposit }: StoredShare): boolean => deposit.lease.status !== "held";
    return this.#shares.size > 0 && changes.some((each) => "item" in each && this.#of(each.item.id).some(isFrozen));
  }

  /**
   * What a committed transaction's entry needs in order to save its deposits. It adds their leases to `written`.
   * In the `background` nobody asked for a chest to go, so the deposits of one that despawns still return.
   */
  follow(
    changes: readonly Change[],
    written: Map<string, Lease>,
    player: Player | undefined,
    background: boolean,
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
    const despawned = ({ inventory, after }: Flow): boolean =>
      background && after.quantity === 0 && !this.#engine.tree.inventories.has(inventory);
    const assigned = reassign(flows, (id) => this.#of(id), actor?.ownerKey);
    for (const [{ item }, shares] of assigned) this.#set(item.id, this.#keep(item, shares));

    const [removals, writes, touched] = [[] as Change[], [] as Change[], new Set<Deposit>()];
    for (const flow of flows) {
      if (despawned(flow)) continue;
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
      },
    };
  }

  #of(itemId: string): readonly StoredShare[] {
    return this.#shares.get(itemId) ?? NONE;
  }

  #set(itemId: string, shares: readonly StoredShare[]): void {
    if (shares.length > 0) this.#shares.set(itemId, shares);
    else this.#shares.delete(itemId);
  }

  #zoneOf(inventoryId: string, actor: Player | undefined): Zone {
    const inventory = this.#engine.tree.inventories.get(inventoryId)?.record;
    if (!inventory || inventory.template === GROUND || parseKey(leaseKeyOf(inventory))?.type === "player")
      return "gone";
    try {
      if (this.#forfeit(inventory)) return "gone";
    } catch (error) {
      logError("forfeit failed, so the deposit is kept.", error);
    }
    return actor?.opened.has(inventoryId) ? "open" : "unsaved";
  }

  /** Gives an item's shares their rows, which `#place` then puts in their places. */
  #keep(item: Item, shares: readonly Share[]): StoredShare[] {
    const known = this.#of(item.id).filter(({ owner }) => shares.some((share) => share.owner === owner));
    let idIsFree = known.every(({ row }) => row.id !== item.id);
    return shares.map(({ owner, quantity }) => {
      const old = known.find((each) => each.owner === owner);
      if (old) return { ...old, quantity, row: { ...old.row, quantity, state: item.state } };
      const [deposit, id] = [this.#depositOf(owner), idIsFree ? item.id : this.#engine.tree.newId()];
      idIsFree = false;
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
    const parcel = newParcel(this.#engine.tree.newId(), owner, { sentAt: Date.now(), deposit: true });
    const lease = this.#leases.create(leaseKeyOf(parcel) as string, () => this.#revoke(lease));
    const deposit = { parcel, lease, announced: false, rows: 0, slots: 0 };
    this.#latest.set(owner, deposit);
    return deposit;
  }

  /** Its owner has these items back. Other players' shares of the same stacks, and of what a bag held, return later. */
  #revoke(lease: Lease): void {
    for (const [id, shares] of this.#shares) {
      if (shares.some(({ deposit }) => deposit.lease === lease)) this.#revoked.add(id);
    }
    this.#removeRevoked();
  }

  #removeRevoked(): void {
    const engine = this.#engine;
    const loaded = [...this.#revoked].filter((id) => engine.item(id));
    const ids = loaded.flatMap((id) => [id, ...engine.items(id).map((inside) => inside.id)]);
    for (const id of ids) {
      this.#revoked.delete(id);
      this.#shares.delete(id);
    }
    if (ids.length > 0)
      engine.overwrite({ inventories: new Map(), items: new Map(ids.map((id) => [id, undefined])) }, "unload");
  }
}

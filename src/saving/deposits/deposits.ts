// What players put into unsaved inventories is saved as parcels to themselves, whose rows follow the items. The room holds
// their leases. When it closes or dies, the parcels arrive with whatever nobody took.
import { GROUND } from "../../catalog/built-in-templates.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { Change } from "../../engine/changes.ts";
import type { Inventory } from "../../engine/records.ts";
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
import { type Deposit, DepositRows, NONE, removalOf, type StoredShare } from "./deposit-rows.ts";
import { flowsOf, reassign, type Zone } from "./shares.ts";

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

export class Deposits {
  readonly #parts: DepositsParts;
  /** Those that the room holds. */
  readonly #all = new Set<Deposit>();
  readonly #rows = new DepositRows(
    (owner) => this.#depositOf(owner),
    () => this.#parts.engine.tree.newId(),
  );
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
    return !this.#rows.isEmpty && changes.some((each) => "item" in each && this.#rows.of(each.item.id).some(isFrozen));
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
      (this.#rows.of(change.item.id).length > 0 ||
        (!written.has(change.inventory) && !!actor?.opened.has(change.inventory)));
    if ((!actor && this.#rows.isEmpty) || !changes.some(matters)) return undefined;

    const zones = new Map<string, Zone>();
    const flows = flowsOf(changes, (id) => {
      if (!zones.has(id)) zones.set(id, written.has(id) ? "saved" : this.#zoneOf(id, actor));
      return zones.get(id) as Zone;
    });
    const isSaved = (change: Change): boolean =>
      written.has(change.inventory) || ("from" in change && written.has(change.from));
    const saved = changes.filter(isSaved);
    const held = new Set(flows.flatMap(({ item }) => this.#rows.of(item.id)).map(({ deposit }) => deposit));
    const assigned = reassign(flows, (id) => this.#rows.of(id), actor?.ownerKey);
    const { removals, writes, touched, undo } = this.#rows.assign(assigned, vanishedIn(changes));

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
        undo();
        for (const deposit of fresh) deposit.announced = false;
      },
    };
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
    const earlier = this.#rows.sharedBy(deposit);
    const stored = earlier.map(([id, shares]): Change => {
      this.#rows.set(
        id,
        shares.filter((each) => each.deposit !== deposit),
      );
      return removalOf(shares.find((each) => each.deposit === deposit) as StoredShare);
    });
    const undo = (): void => {
      for (const [id, shares] of earlier) this.#rows.set(id, shares);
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

  /** Its owner has these items back. Other players' shares of the same stacks, and of what a bag held, return later. */
  #revoke(deposit: Deposit): void {
    this.#forget(deposit);
    for (const [id] of this.#rows.sharedBy(deposit)) this.#revoked.add(id);
    this.#removeRevoked();
  }

  #removeRevoked(): void {
    const { engine } = this.#parts;
    const loaded = [...this.#revoked].filter((id) => engine.item(id));
    const ids = loaded.flatMap((id) => [id, ...engine.items(id).map((inside) => inside.id)]);
    for (const id of ids) {
      this.#revoked.delete(id);
      this.#rows.set(id, NONE);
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

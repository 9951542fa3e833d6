import { RUN } from "../../engine/engine-verbs.ts";
import { type Outcome, refusal, refuse } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { GrantId, GrantRow } from "../../stores/store.ts";
import { ownerOf } from "../keys.ts";
import type { Lease } from "../lease.ts";
import { labelOf, noticesOf, withLabel } from "../mail/parcel.ts";
import { checkSendOptions } from "../mail/send.ts";
import type { Saving } from "../saving.ts";
import type { CommitOptions } from "../saving-engine.ts";
import { escrowOf, isOpen } from "./label.ts";

export const NO_ESCROW = Object.freeze(refusal("not_found", "It has been taken, or its time is up."));

/** How what is left in an escrow is shown in its owner's inbox. */
export interface CloseOptions {
  readonly sender?: string;
  readonly note?: string;
  /** Default: false. */
  readonly returned?: boolean;
}

interface TakenEscrow {
  readonly inventory: Inventory;
  /** False if some of its items stayed in the store, as the catalog cannot make them. */
  readonly isWhole: boolean;
  close(options?: CloseOptions): void;
}

type Steps<T> = (tx: Transaction, escrow: TakenEscrow) => T;
type Options = Pick<CommitOptions, "reason" | "players">;

/** Runs a transaction with the escrow under a key, and resolves once that is saved. A race for it fails no save. */
export async function takeEscrow<T>(
  saving: Saving,
  key: string,
  steps: Steps<T>,
  options: Options,
): Promise<Outcome<T>> {
  const { leases } = saving;
  const ended = () => options.players?.find((player) => player.ended)?.ended;
  const isWanted = (): boolean => !ended();
  const taken = await leases.acquire({ key, saved: true, yields: false, insists: true, isWanted, onTaken() {} });
  if (!taken.ok) return ended() ?? taken;
  const lease = taken.value;
  let outcome: Outcome<T>;
  let saved: Promise<Outcome<void>>;
  try {
    outcome = ended() ?? transact(saving, lease, steps, options);
  } finally {
    saved = saving.saved();
    void letGo(saving, lease, saved);
  }
  const stored = outcome.ok ? await saved : outcome;
  return stored.ok ? outcome : stored;
}

function inventoryUnder({ engine }: Saving, { inventories }: Lease): Inventory | undefined {
  return engine.inventoryOf([...inventories][0] ?? "");
}

function transact<T>(saving: Saving, lease: Lease, steps: Steps<T>, options: Options): Outcome<T> {
  const { engine } = saving;
  const inventory = inventoryUnder(saving, lease);
  if (!isOpen(inventory, Date.now())) return NO_ESCROW;
  const { id } = inventory;
  const isWhole = lease.unavailable.length === 0;
  const grants = { put: [] as GrantRow[], deleted: [] as GrantId[] };
  const run = (tx: Transaction): T => {
    const close = (given: CloseOptions = {}): void =>
      tx[RUN]("close", (tree) => {
        const { returned, ...words } = given;
        checkSendOptions(words);
        const escrow = { module: escrowOf(inventory)?.module as string };
        const label = { sentAt: Date.now(), sender: words.sender, note: words.note, escrow };
        tree.setInventory(withLabel(tx.inventoryOf(id) as Inventory, returned ? { ...label, returned } : label));
      });
    const value = steps(tx, { inventory, isWhole, close });
    const after = tx.inventoryOf(id) ?? refuse("locked", "An escrow cannot be deleted. Empty it.");
    if (isWhole && tx.itemCount(id) === 0) {
      tx.deleteInventory(id);
      grants.deleted.push(...noticesOf(after).map(({ key, id }) => ({ key, id })));
    } else if (labelOf(after) !== labelOf(inventory)) grants.put.push(...noticesOf(after));
    return value;
  };
  return engine.transact(run, { ...options, reliesOn: options.players?.[0]?.lease ?? lease, grants });
}

/** An empty key is erased and not released: its epochs start again, so a save that named it could be `lost`. */
async function letGo(saving: Saving, lease: Lease, saved: Promise<Outcome<void>>): Promise<void> {
  const { leases } = saving;
  if (!inventoryUnder(saving, lease)) await saved;
  const inventory = inventoryUnder(saving, lease);
  if (!inventory && (await leases.erase(lease))) return;
  await leases.release(lease);
  // Also after a lost race, as the owner's room may have found the lease taken just then.
  if (inventory && !isOpen(inventory, Date.now())) await saving.ping(ownerOf(lease.key));
}

import { PARCEL } from "../../catalog/built-in-templates.ts";
import type { Change } from "../../engine/changes.ts";
import { refusal } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { type Lease, leaseKeyOf } from "../../saving/lease.ts";
import { labelOf } from "../../saving/mail/parcel.ts";
import type { Saving } from "../../saving/saving.ts";

function isNewParcel(change: Change): change is Change & { after: Inventory } {
  return change.type === "inventory" && change.after?.template === PARCEL && !change.before;
}

/** Bounds the parcels that each player has under way. */
export class PendingParcels {
  /** By a player's lease: their parcels' keys, each with whether the store is known to have had it. */
  readonly #sent = new WeakMap<Lease, Map<string, boolean>>();

  constructor(saving: Saving, max: number) {
    const { engine, leases } = saving;
    engine.playerChecks.push(({ ownerKey }, changes) => {
      if (!changes.some(isNewParcel)) return undefined;
      const own = changes.filter(isNewParcel).filter(({ after }) => labelOf(after).from === ownerKey);
      const fits = own.length === 0 || this.#of(leases.get(ownerKey) as Lease).size + own.length <= max;
      return fits ? undefined : refusal("too_many_items", `A player can have ${max} parcels under way at a time.`);
    });
    engine.observe((changes, cause) => {
      if (cause !== "commit" || !changes.some(isNewParcel)) return;
      for (const { after } of changes.filter(isNewParcel)) {
        const [lease, key] = [leases.get(labelOf(after).from), leaseKeyOf(after) as string];
        const sent = lease && this.#of(lease).set(key, false);
        void saving.saved().then(({ ok }) => (ok ? sent?.set(key, true) : sent?.delete(key)));
      }
    });
  }

  /** Whether the store lists other parcels than those that are counted. */
  differs(lease: Lease, stored: readonly string[]): boolean {
    const sent = this.#sent.get(lease);
    return (sent?.size ?? 0) !== stored.length || stored.some((key) => !sent?.has(key));
  }

  /** Call it before reading the store, and what it returns with the parcels found. One sent meanwhile still counts. */
  beginRead(lease: Lease): (stored: readonly string[]) => void {
    const known = [...(this.#sent.get(lease) ?? [])].flatMap(([key, saved]) => (saved ? key : []));
    return (stored) => {
      for (const key of known) this.#of(lease).delete(key);
      for (const key of stored) this.#of(lease).set(key, true);
    };
  }

  #of(lease: Lease): Map<string, boolean> {
    const sent = this.#sent.get(lease) ?? new Map<string, boolean>();
    this.#sent.set(lease, sent);
    return sent;
  }
}

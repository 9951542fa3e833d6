// A parcel is an inventory under a key of its own, `player:RECIPIENT/parcel:ID`. Its sender's save makes it, and whoever
// takes its lease may empty it. So its items keep their rows, and a race for it fails no save.
import { PARCEL } from "../../catalog/built-in-templates.ts";
import { deepFreeze } from "../../catalog/json.ts";
import { BLANK_INVENTORY, type Inventory } from "../../engine/records.ts";
import type { GrantRow } from "../../stores/store.ts";
import { ownerOf } from "../keys.ts";
import { LEASE_FIELD, leaseKeyOf } from "../lease.ts";
import { type ParcelNotice, toMessageRow } from "./messages.ts";

const LABEL_FIELD = "$parcel";

/** Times are epoch milliseconds. */
export interface Label {
  readonly sentAt: number;
  /** The key of the player who sent it. It returns there, and counts against them. */
  readonly from?: string;
  readonly sender?: string;
  readonly note?: string;
  readonly notBefore?: number;
  readonly returnAt?: number;
  readonly deposit?: true;
  /** It is its recipient's own, coming back. */
  readonly returned?: true;
  /** `indexes` has a name and a rank for each, until it is closed. */
  readonly escrow?: { readonly module: string; readonly indexes?: readonly (readonly [string, number])[] };
}

/** `to` is an owner's key. */
export function newParcel(id: string, to: string, label: Label, belongsTo: string | null = null): Inventory {
  const state = { [LEASE_FIELD]: `${to}/parcel:${id}` };
  return withLabel({ id, template: PARCEL, ...BLANK_INVENTORY, belongsTo, state }, label);
}

export function withLabel(parcel: Inventory, label: Label): Inventory {
  return deepFreeze({ ...parcel, state: { ...parcel.state, [LABEL_FIELD]: JSON.parse(JSON.stringify(label)) } });
}

export function labelOf(parcel: Pick<Inventory, "state">): Label {
  return parcel.state[LABEL_FIELD] as unknown as Label;
}

export const noticeId = (parcelId: string): string => `parcel:${parcelId}`;

/** The rows that tell its recipient and its sender of a parcel. */
export function noticesOf(parcel: Inventory): GrantRow[] {
  const [key, { from, notBefore, returnAt, deposit, sentAt, escrow }] = [leaseKeyOf(parcel) as string, labelOf(parcel)];
  const notice = (owner: string, role: ParcelNotice["role"]): GrantRow => {
    const own = owner === from || undefined;
    return toMessageRow(
      owner,
      noticeId(parcel.id),
      { type: "parcel", parcel: key, role, own, notBefore, returnAt, escrow: escrow?.module },
      sentAt,
    );
  };
  const to = ownerOf(key);
  return [notice(to, deposit ? "depositor" : "recipient"), ...(from && from !== to ? [notice(from, "sender")] : [])];
}

/** From when the owner of a notice may collect its parcel. Infinity is never, or no longer. */
export function dueAt({ role, notBefore = 0, returnAt = Infinity }: ParcelNotice, now: number): number {
  if (role === "sender") return returnAt;
  return now < returnAt ? notBefore : Infinity;
}

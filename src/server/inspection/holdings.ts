// What an owner has besides their main inventory, as the command line and the inspector list it. Times are epoch milliseconds.
import type { Inventory } from "../../engine/records.ts";
import type { Parcel } from "../../protocol/records.ts";
import { isParcelKey, keyOf, ownerOf, parseKey } from "../../saving/keys.ts";
import {
  allGranted,
  type EditMessage,
  editId,
  editKeyOf,
  hasMail,
  type ParcelNotice,
  readMessage,
} from "../../saving/mail/messages.ts";
import { type Label, labelOf } from "../../saving/mail/parcel.ts";
import type { Step } from "../../saving/mail/steps.ts";
import { parseVersioned } from "../../saving/rows.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import { savingFormat } from "../options.ts";
import type { SavedCopy } from "../outside/reads.ts";
import type { SavedInventoriesOptions } from "../outside/saved-inventories.ts";
import { keysUnder, type Outside } from "../outside/script.ts";

export type StoreAccess = Pick<Outside, "store" | "saving">;

interface Stack {
  readonly kind: string;
  readonly quantity: number;
}

interface Waiting {
  readonly key: string;
  readonly at: number;
  readonly reason?: string;
  /** The extra inventory that it is for. */
  readonly name?: string;
}

export interface WaitingParcel extends Omit<Label, "from" | "deposit" | "returned" | "escrow"> {
  /** The module whose escrow it is, such as `market`. */
  readonly escrow?: string;
  readonly id: string;
  readonly direction: (typeof DIRECTIONS)[keyof typeof DIRECTIONS];
  /** Owner ids. */
  readonly to: string;
  readonly from?: string;
  /** With the contents of bags. */
  readonly items: readonly (Stack & { readonly id: string })[];
}

/** Each list has the oldest first. */
export interface Holdings {
  /** Of their extra inventories. */
  readonly names: readonly string[];
  readonly grants: readonly (Waiting & { readonly items: readonly Stack[] })[];
  readonly edits: readonly (Waiting & { readonly steps: readonly Step[] })[];
  readonly parcels: readonly WaitingParcel[];
  /** How many more parcels were not read. */
  readonly moreParcels: number;
}

/** A parcel in an inbox, with those of its items that are still there. */
export interface ArrivedParcel extends Omit<Parcel, "items"> {
  readonly items: WaitingParcel["items"];
}

const DIRECTIONS = { recipient: "incoming", sender: "outgoing", depositor: "deposit" } as const;

export function storeAccess({ store, saving = {} }: SavedInventoriesOptions): StoreAccess {
  return { store, saving: savingFormat.parse(saving) as Outside["saving"] };
}

/** Each parcel costs a load, and anybody may send them, so only the first `maxParcels` are read. */
export async function readHoldings(access: StoreAccess, owner: string, maxParcels: number): Promise<Holdings> {
  const ownerKey = keyOf("player", owner);
  const nameIn = (key = ownerKey): string | undefined =>
    decodeURIComponent(key.slice(ownerKey.length + 1)) || undefined;
  const rows = await withTimeout(access.store.waitingGrants([ownerKey]), access.saving.timeoutMs);
  const mail = rows.map((row) => ({ ...row, message: readMessage(row) }));
  const grants = mail.flatMap(({ id, at, message }) => {
    if (message.type !== undefined) return [];
    const items = allGranted(message.items).map(({ kind, quantity }) => ({ kind, quantity }));
    return { key: decodeURIComponent(id), at, reason: message.reason, name: nameIn(message.target), items };
  });
  const edits = mail.flatMap(({ id, at, message }) => {
    if (message.type !== "edit") return [];
    return { key: editKeyOf(id), at, reason: message.reason, name: nameIn(message.home), steps: message.steps };
  });
  const notices = mail.flatMap(({ message }) => (message.type === "parcel" ? message : []));
  const parcels: WaitingParcel[] = [];
  for (const notice of notices.slice(0, maxParcels)) parcels.push(...(await readParcel(access, notice)));
  const extra = (await keysUnder(access, `${ownerKey}/`)).filter((key) => !isParcelKey(key));
  const names = extra.flatMap((key) => nameIn(key) ?? []);
  return { names, grants, edits, parcels, moreParcels: Math.max(0, notices.length - maxParcels) };
}

/** None if it has just been collected, or is a deposit of which nothing is left. */
async function readParcel({ store, saving }: StoreAccess, { parcel, role }: ParcelNotice): Promise<WaitingParcel[]> {
  const stored = await withTimeout(store.load(parcel), saving.timeoutMs);
  const items = stored.items.map(toStack);
  return (items.length > 0 ? stored.inventories : []).map(({ id, data }) => {
    const {
      from,
      deposit: _,
      returned: __,
      escrow,
      ...label
    } = labelOf(parseVersioned<Inventory & { format: number }>(data));
    const to = parseKey(ownerOf(parcel))?.name ?? "";
    return {
      id,
      direction: DIRECTIONS[role],
      to,
      from: parseKey(from)?.name,
      ...label,
      ...(escrow && { escrow: escrow.module }),
      items,
    };
  });
}

export function arrivedParcels(copy: SavedCopy): ArrivedParcel[] {
  const withKinds = (ids: readonly string[]) => ids.flatMap((id) => copy.item(id) ?? []).map(toStack);
  return copy.inbox.parcels.map((parcel) => ({ ...parcel, items: withKinds(parcel.items) }));
}

const toStack = ({ id, kind, quantity }: WaitingParcel["items"][number]) => ({ id, kind, quantity });

export interface FoundEdit extends EditMessage {
  readonly at: number;
}

/** The edit that `perform` stored under a key. It has no `outcome` while it waits. */
export async function findEdit(
  { store, saving }: StoreAccess,
  owner: string,
  key: string,
): Promise<FoundEdit | undefined> {
  if (!hasMail(store)) return undefined;
  const row = await withTimeout(store.findGrant(keyOf("player", owner), editId(key)), saving.timeoutMs);
  return row && { ...(readMessage(row) as EditMessage), at: row.at };
}

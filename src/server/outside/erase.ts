import { quote } from "../../catalog/json.ts";
import { DONE, type Outcome, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { isParcelKey, ownerOf, personalKey } from "../../saving/keys.ts";
import type { Lease } from "../../saving/lease.ts";
import { readMessage } from "../../saving/mail/messages.ts";
import { labelOf, noticesOf, withLabel } from "../../saving/mail/parcel.ts";
import { sendBack } from "../../saving/mail/send.ts";
import type { Saving } from "../../saving/saving.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import type { OwnerId } from "../join-options.ts";
import { asScript, keysUnder, type Outside, ownerKeyOf } from "./script.ts";

export const UNFINISHED = "The owner may be only partly erased. Call again.";

/** Holds the main key throughout, which closes the player's game and keeps them out, and erases it last. */
export async function erase(outside: Outside, owner: OwnerId): Promise<Outcome<void>> {
  const { store, saving: options } = outside;
  const timed = <T>(call: Promise<T>): Promise<T> => withTimeout(call, options.timeoutMs);
  const mainKey = ownerKeyOf(owner);
  const otherKeys = async (): Promise<string[]> => [
    ...(await keysUnder(outside, `${mainKey}/`)),
    ...(await personalKeys(outside, mainKey)),
  ];
  const exists =
    (await timed(store.findHold(mainKey))).epoch > 0 ||
    (await timed(store.waitingGrants([mainKey]))).length > 0 ||
    (await timed(store.history({ by: "owner", value: mainKey, limit: 1, offset: 0 }))).length > 0 ||
    (await otherKeys()).length > 0;
  if (!exists) return refusal("not_found", `Nothing of ${quote(owner)} is saved.`);

  return asScript(outside, async (saving) => {
    const take = async (key: string): Promise<Lease> => {
      const request = {
        key,
        saved: true,
        yields: false,
        load: isParcelKey(key),
        insists: isParcelKey(key),
        patienceMs: options.leaveMs,
        onTaken() {},
      };
      const taken = await saving.leases.acquire(request);
      return taken.ok ? taken.value : refuse(taken.code, taken.message);
    };
    const remove = async (lease: Lease): Promise<void> => {
      if (!(await saving.leases.erase(lease))) refuse("store_unavailable", UNFINISHED);
    };
    const main = await take(mainKey);
    for (const row of await timed(store.waitingGrants([mainKey]))) {
      const message = readMessage(row);
      if (message.type !== "parcel" || message.role !== "sender") continue;
      const lease = await take(message.parcel);
      if (parcelUnder(saving, lease)) await forgetSender(saving, lease);
      else await remove(lease);
    }
    for (const key of await otherKeys()) {
      const lease = await take(key);
      if (isParcelKey(key)) await returnToSender(saving, lease);
      await remove(lease);
    }
    await remove(main);
    return DONE;
  });
}

/** Steps from world to world, and never through the players of one. */
async function personalKeys({ store, saving }: Outside, playerKey: string): Promise<string[]> {
  const found = new Set<string>();
  for (let after = "world:"; ; ) {
    const [key] = await withTimeout(store.keys(after, 1), saving.timeoutMs);
    if (!key?.startsWith("world:")) return [...found];
    const own = personalKey(ownerOf(key), playerKey);
    if ((await withTimeout(store.findHold(own), saving.timeoutMs)).epoch > 0) found.add(own);
    after = key === ownerOf(key) ? key : `${ownerOf(key)}/~`;
  }
}

function parcelUnder({ engine }: Saving, { inventories }: Lease): Inventory | undefined {
  return engine.inventoryOf([...inventories][0] ?? "");
}

async function save(saving: Saving, outcome: Outcome<unknown>): Promise<void> {
  const saved = outcome.ok ? await saving.saved() : outcome;
  refuseIf(saved.ok ? undefined : saved);
}

/** What the owner sent is still its recipient's to get. */
async function forgetSender(saving: Saving, lease: Lease): Promise<void> {
  const { engine, leases } = saving;
  const old = parcelUnder(saving, lease) as Inventory;
  const parcel = withLabel(old, { sentAt: labelOf(old).sentAt, notBefore: labelOf(old).notBefore });
  const grants = { put: noticesOf(parcel), deleted: [] };
  await save(
    saving,
    engine.transact(() => void engine.tree.setInventory(parcel), { grants }),
  );
  await leases.release(lease);
}

async function returnToSender(saving: Saving, lease: Lease): Promise<void> {
  const { engine } = saving;
  const parcel = parcelUnder(saving, lease);
  const from = parcel && labelOf(parcel).from;
  if (!parcel || from === undefined || from === ownerOf(lease.key)) return;
  const [stuck] = lease.unavailable;
  if (stuck) {
    const why = `A parcel cannot go back to its sender, as this catalog cannot make ${quote(stuck.kind)}.`;
    refuse("not_accepted", `${why} Call again with one that can, to erase the rest.`);
  }
  const grants = { put: [], deleted: noticesOf(parcel).map(({ key, id }) => ({ key, id })) };
  const send = (): void => sendBack(engine.tree, parcel.id, from);
  await save(saving, engine.transact(send, { reason: "parcelReturned", reliesOn: lease, grants }));
}

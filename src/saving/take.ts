import { DEAD_HOLDER, type InventoryStore } from "../stores/store.ts";
import type { Denial, Handover } from "./handover.ts";
import type { Lease } from "./lease.ts";
import type { SavingOptions } from "./options.ts";
import { type Deadline, withTimeout } from "./with-timeout.ts";

/** A silent holder is asked this many times before force, as one message can be lost. */
const ASKS_BEFORE_FORCE = 6;

/**
 * Raises a key's epoch for a lease, asking its holder to let go first. Force is only for a holder that stays silent.
 * Returns the holder's denial, or an empty one if `goOn` says to give up.
 */
export async function take(
  lease: Lease,
  goOn: () => boolean,
  deadline: Deadline,
  store: InventoryStore,
  handover: Handover,
  { takeoverMs, timeoutMs }: Required<SavingOptions>,
): Promise<Denial | undefined> {
  let silence = { epoch: 0, asks: 0 };
  while (goOn()) {
    const { epoch, holder } = await withTimeout(store.findHold(lease.key), timeoutMs);
    if (!goOn()) break;
    // A row that names this room is left from a taking or a release whose answer was lost.
    if (holder !== null && holder !== DEAD_HOLDER && holder !== handover.address) {
      const heard = await handover.ask(holder, lease.key, takeoverMs / ASKS_BEFORE_FORCE);
      if (heard?.answer === "refused") return heard;
      if (heard?.answer === "releasing") deadline.putOff(heard.busyMs ?? 0);
      silence = { epoch, asks: heard ? 0 : silence.epoch === epoch ? silence.asks + 1 : 1 };
      if (heard?.answer !== "gone" && silence.asks < ASKS_BEFORE_FORCE) continue;
    }
    if (goOn() && (await withTimeout(store.take(lease.key, epoch, handover.address), timeoutMs))) {
      lease.epoch = epoch + 1;
      return undefined;
    }
  }
  return {};
}

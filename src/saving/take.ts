import { DEAD_HOLDER, type HoldRow, type InventoryStore } from "../stores/store.ts";
import { type Answer, type Denial, type Handover, pollMsOf } from "./handover.ts";
import type { Lease } from "./lease.ts";
import type { SavingOptions } from "./options.ts";
import { type Deadline, withTimeout } from "./with-timeout.ts";

/** A silent holder is asked this many times before force, as one message can be lost. */
export const ASKS_BEFORE_FORCE = 6;

export interface TakeParts {
  readonly store: InventoryStore;
  readonly handover: Handover;
  readonly options: Required<SavingOptions>;
}

export interface Taking {
  goOn(): boolean;
  readonly deadline: Deadline;
  /** Waits its turn among all who want the key. */
  readonly queues?: boolean;
  readonly insists?: boolean;
  /** Asks nobody, and takes the key only if its row is still this one. */
  readonly from?: HoldRow;
}

/**
 * Raises a key's epoch for a lease, asking its holder to let go first. Force is only for a holder that stays silent.
 * Returns the holder's denial, or an empty one if `goOn` says to give up.
 */
export async function take(
  lease: Lease,
  { goOn, deadline, queues, insists, from }: Taking,
  { store, handover, options: { takeoverMs, timeoutMs } }: TakeParts,
): Promise<Denial | undefined> {
  const { key } = lease;
  const raise = async ({ epoch, holder }: HoldRow, forced: boolean): Promise<boolean> => {
    if (!(await withTimeout(store.take(key, epoch, handover.address), timeoutMs))) return false;
    lease.epoch = epoch + 1;
    lease.forced = forced && holder !== null && pollMsOf(holder) !== 0;
    return true;
  };
  if (from) return (await raise(from, true)) ? undefined : {};

  const since = performance.now();
  const ask = (holder: string): Promise<Answer | undefined> => {
    const waitedMs = queues ? performance.now() - since : undefined;
    return handover.ask(holder, key, takeoverMs / ASKS_BEFORE_FORCE, { type: "ask", waitedMs, insists });
  };
  let silence = { epoch: 0, asks: 0 };
  let ahead = handover.takeSuccessor(key);
  while (goOn()) {
    if (ahead !== undefined) {
      ahead = nextOf(await ask(ahead));
      continue;
    }
    const row = await withTimeout(store.findHold(key), timeoutMs);
    if (!goOn()) break;
    const { epoch, holder } = row;
    let forced = holder === DEAD_HOLDER;
    // A row that names this room is left from a taking or a release whose answer was lost.
    if (holder !== null && holder !== handover.address && !forced) {
      const heard = await ask(holder);
      if (heard?.answer === "refused") return heard;
      if (heard?.answer === "releasing") deadline.putOff(heard.busyMs ?? 0);
      ahead = nextOf(heard);
      silence = { epoch, asks: heard ? 0 : silence.epoch === epoch ? silence.asks + 1 : 1 };
      forced = silence.asks >= ASKS_BEFORE_FORCE;
      if (ahead !== undefined || (heard?.answer !== "gone" && !forced)) continue;
      // One that cannot be reached may still have let go meanwhile, as it should.
      if (forced) forced = (await withTimeout(store.findHold(key), timeoutMs)).holder === holder;
    }
    if (goOn() && (await raise(row, forced))) return undefined;
  }
  return {};
}

function nextOf(heard: Answer | undefined): string | undefined {
  return heard?.answer === "gone" ? heard.next : undefined;
}

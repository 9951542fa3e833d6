import type { InventoryStore } from "../../stores/store.ts";
import type { SavingOptions } from "../options.ts";
import type { Denial, Handover } from "./handover.ts";
import type { Hold } from "./hold.ts";
import { withTimeout } from "./waiting.ts";

/** A silent holder is asked this many times before force, as one message can be lost. */
const ASKS_BEFORE_FORCE = 6;

/**
 * Raises a key's epoch for a hold, asking its holder to let go first. Force is only for a holder that stays silent.
 * Returns the holder's denial, or an empty one if `goOn` says to give up.
 */
export async function take(
  hold: Hold,
  goOn: () => boolean,
  store: InventoryStore,
  handover: Handover,
  { takeoverMs, timeoutMs }: Required<SavingOptions>,
): Promise<Denial | undefined> {
  let silence = { epoch: 0, asks: 0 };
  while (goOn()) {
    const { epoch, holder } = await withTimeout(store.findHold(hold.key), timeoutMs);
    if (!goOn()) break;
    // A row that names this room is left from a taking or a release whose answer was lost.
    if (holder !== null && holder !== handover.address) {
      const heard = await handover.ask(holder, hold.key, takeoverMs / ASKS_BEFORE_FORCE);
      if (heard?.answer === "refused") return heard;
      silence = { epoch, asks: heard ? 0 : silence.epoch === epoch ? silence.asks + 1 : 1 };
      if (heard?.answer !== "gone" && silence.asks < ASKS_BEFORE_FORCE) continue;
    }
    if (goOn() && (await withTimeout(store.take(hold.key, epoch, handover.address), timeoutMs))) {
      hold.epoch = epoch + 1;
      return undefined;
    }
  }
  return {};
}

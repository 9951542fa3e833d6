// How far a station has got, whether it is an item or an inventory.
import type { StationSettings } from "./definitions.ts";

export interface Work {
  readonly recipe?: string | undefined;
  /** What is left of the recipe's time and of the fuel that is alight, as of `workingSince`. */
  readonly workMs?: number | undefined;
  readonly fuelMs?: number | undefined;
  /** Unset while it is idle or waits for fuel or space. */
  readonly workingSince?: number | undefined;
  /** When it is to look at its contents, as after they changed. */
  readonly wakeAt?: number | undefined;
}

/** What to write when a station's contents have changed. */
export function wakeUp({ wakeAt = Infinity }: Work, now: number): Work | undefined {
  return wakeAt > now ? { wakeAt: now } : undefined;
}

/** When `advance` is next to run, or Infinity. */
export function nextLookAt(settings: StationSettings, work: Work): number {
  const { workMs = 0, fuelMs = 0, workingSince = Infinity, wakeAt = Infinity } = work;
  return Math.min(wakeAt, workingSince + (settings.fuel === undefined ? workMs : Math.min(workMs, fuelMs)));
}

import type { Catalog, ItemLike } from "./catalog.ts";
import { freshMsOf, perishable } from "./fragments/perishable.ts";
import { rental } from "./fragments/rental.ts";
import { station } from "./fragments/station.ts";

export interface Countdown {
  readonly type: "spoils" | "expires" | "ready";
  /** Until it happens, never below 0. While it is paused: how long it would take once it ran, at a rate of 1. */
  readonly leftMs: number;
  /** In a freezer, not yet owned, or waiting for fuel or space. */
  readonly paused: boolean;
  /** How much of its whole time has passed, from 0 to 1. */
  readonly progress: number;
}

/** What to show of a perishable item, a rental or a station at work. Get `now` from the reads' `now()`. */
export function countdownsOf(catalog: Catalog, item: ItemLike, now: number): Countdown[] {
  const countdowns: Countdown[] = [];
  const add = (type: Countdown["type"], paused: boolean, leftMs: number, shareLeft: number): void => {
    countdowns.push({ type, leftMs: Math.max(0, leftMs), paused, progress: Math.min(1, Math.max(0, 1 - shareLeft)) });
  };
  const food = catalog.read(item, perishable);
  if (food) {
    const { spoilsAt } = food.state;
    const freshMs = freshMsOf(food.state, now);
    add(
      "spoils",
      spoilsAt === undefined,
      spoilsAt === undefined ? freshMs : spoilsAt - now,
      freshMs / food.settings.lifeMs,
    );
  }
  const rented = catalog.read(item, rental);
  if (rented) {
    const [{ expiresAt }, { lifeMs }] = [rented.state, rented.settings];
    const leftMs = expiresAt === undefined ? lifeMs : expiresAt - now;
    add("expires", expiresAt === undefined, leftMs, leftMs / lifeMs);
  }
  const working = catalog.read(item, station);
  const durationMs = working && catalog.recipe(working.state.recipe ?? "")?.durationMs;
  if (working && durationMs) {
    const { workMs = 0, workingSince } = working.state;
    const leftMs = workMs - (now - (workingSince ?? now));
    add("ready", workingSince === undefined, leftMs, (leftMs * working.settings.speed) / durationMs);
  }
  return countdowns;
}

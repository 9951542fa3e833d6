import type { Catalog, ItemLike } from "./catalog.ts";
import type { ItemState, StationSettings } from "./definitions.ts";
import { freshMsOf, perishable } from "./fragments/perishable.ts";
import { rental } from "./fragments/rental.ts";
import { station } from "./fragments/station.ts";
import type { Work } from "./station-work.ts";

export interface Countdown {
  readonly type: "spoils" | "expires" | "ready";
  /** Until it happens, never below 0. While it is paused: how long it would take once it ran, at a rate of 1. */
  readonly leftMs: number;
  /** In a freezer, not yet owned, or waiting for fuel or space. */
  readonly paused: boolean;
  /** How much of its whole time has passed, from 0 to 1. */
  readonly progress: number;
}

/** An item, or an inventory, which has a countdown if it is a station. */
export type Timed = ItemLike | { readonly template: string; readonly work?: ItemState };

/** What to show of a perishable item, a rental or a station at work. Get `now` from the reads' `now()`. */
export function countdownsOf(catalog: Catalog, subject: Timed, now: number): Countdown[] {
  if (!("kind" in subject)) return workOf(catalog, catalog.template(subject.template)?.station, subject.work, now);
  const countdowns: Countdown[] = [];
  const food = catalog.read(subject, perishable);
  if (food) {
    const [{ spoilsAt }, freshMs] = [food.state, freshMsOf(food.state, now)];
    const leftMs = spoilsAt === undefined ? freshMs : spoilsAt - now;
    countdowns.push(countdown("spoils", spoilsAt === undefined, leftMs, freshMs / food.settings.lifeMs));
  }
  const rented = catalog.read(subject, rental);
  if (rented) {
    const [{ expiresAt }, { lifeMs }] = [rented.state, rented.settings];
    const leftMs = expiresAt === undefined ? lifeMs : expiresAt - now;
    countdowns.push(countdown("expires", expiresAt === undefined, leftMs, leftMs / lifeMs));
  }
  const working = catalog.read(subject, station);
  return [...countdowns, ...workOf(catalog, working?.settings, working?.state, now)];
}

function workOf(
  catalog: Catalog,
  settings: StationSettings | undefined,
  work: Work | undefined,
  now: number,
): Countdown[] {
  const { recipe = "", workMs = 0, workingSince } = work ?? {};
  const durationMs = catalog.recipe(recipe)?.durationMs;
  if (!settings || !durationMs) return [];
  const leftMs = workMs - (now - (workingSince ?? now));
  return [countdown("ready", workingSince === undefined, leftMs, (leftMs * settings.speed) / durationMs)];
}

function countdown(type: Countdown["type"], paused: boolean, leftMs: number, shareLeft: number): Countdown {
  return { type, leftMs: Math.max(0, leftMs), paused, progress: Math.min(1, Math.max(0, 1 - shareLeft)) };
}

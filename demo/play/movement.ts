import type { Room } from "@colyseus/sdk";
import type { Position } from "colyseus-inventory/client";
import { ashore, distance, REACH } from "../../rooms/sample/island.ts";
import type { Walkers } from "./walkers.ts";

/** Farther than the island is wide. */
const HORIZON = 1000;
const STOP_DISTANCE = 1.6;

/** Where to stop short of a thing: more to its side than in front or behind, where one would hide the other. */
function beside(place: Position, from: Position): Position {
  const angle = Math.atan2((from.y - place.y) / 4, from.x - place.x);
  return { x: place.x + STOP_DISTANCE * Math.cos(angle), y: place.y + STOP_DISTANCE * Math.sin(angle) };
}

/** Asks the server to walk the player. Each order replaces the one before. */
export class Movement {
  readonly #room: Room;
  readonly #walkers: Walkers;
  #pending: { readonly place: Position; readonly act: () => void } | undefined;

  constructor(room: Room, walkers: Walkers) {
    this.#room = room;
    this.#walkers = walkers;
    walkers.subscribe(() => this.#actIfNear());
  }

  walkTo(goal: Position): void {
    this.#order("walk", ashore(goal));
  }

  /** Keeps walking in a direction, or with 0,0 stops. */
  head({ x, y }: Position): void {
    if (x === 0 && y === 0) this.#order("stop");
    else this.#order("walk", { x: x * HORIZON, y: y * HORIZON });
  }

  /** Walks until a place is within reach, and then acts. */
  approach(place: Position, act: () => void): void {
    const from = this.#walkers.own;
    if (!from) return;
    if (distance(from, place) > REACH) this.walkTo(beside(place, from));
    else if (this.#pending) this.#order("stop");
    this.#pending = { place, act };
    this.#actIfNear();
  }

  #order(type: "walk" | "stop", goal?: Position): void {
    this.#pending = undefined;
    if (this.#room.connection.isOpen) this.#room.send(type, goal);
  }

  #actIfNear(): void {
    const [pending, own] = [this.#pending, this.#walkers.own];
    if (!pending || !own || distance(own, pending.place) > REACH) return;
    this.#pending = undefined;
    pending.act();
  }
}

// What the sample server and its page agree on.
import type { Position } from "colyseus-inventory/client";

export const REACH = 2;
export const TRADE_REACH = 5;

/** Each is the id of a chest, and its template. */
export const MAILBOX = "mailbox";
export const STOREHOUSE_DOOR = "storehouse-door";
/** The template of the shared inventory behind that door. */
export const STOREHOUSE = "storehouse";

const CENTER = { x: 0, y: 3.4 };
const RADIUS = { x: 16, y: 11.4 };

/** The coast at an angle from the middle, moved out to sea by `offset`. */
export function coast(angle: number, offset: number = 0): Position {
  const bays = 1 + 0.045 * Math.sin(3 * angle + 3.6) + 0.035 * Math.sin(5 * angle + 1) + 0.015 * Math.sin(11 * angle);
  return {
    x: CENTER.x + Math.cos(angle) * (RADIUS.x * bays + offset),
    y: CENTER.y + Math.sin(angle) * (RADIUS.y * bays + offset),
  };
}

/** The position itself if it is on land, and otherwise the coast on the way from there to the middle. */
export function ashore(position: Position): Position {
  const edge = coast(Math.atan2((position.y - CENTER.y) / RADIUS.y, (position.x - CENTER.x) / RADIUS.x));
  return distance(position, CENTER) <= distance(edge, CENTER) ? position : edge;
}

export function distance(from: Position, to: Position): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

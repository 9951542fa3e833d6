import type { Room } from "@colyseus/core";
import type { Runtime } from "../runtime.ts";
import { type Calls, INSPECT } from "./calls.ts";
import { Edits } from "./edits.ts";
import { reportInventory } from "./inventory-report.ts";
import { reportRoom } from "./room-report.ts";

/**
 * Gives a room the method that the inspector calls. It is no message handler: only server code reaches a room's
 * methods, in this process or through the presence.
 */
export function answerInspector(room: Room, getRuntime: () => Runtime): void {
  const edits = new Edits();
  const calls: Calls = {
    room: (query) => reportRoom(getRuntime(), query),
    inventory: (id, query) => reportInventory(getRuntime(), id, query),
    edit: (id, edit) => edits.once(getRuntime(), id, edit),
    editResult: (id) => edits.result(id),
  };
  Object.defineProperty(room, INSPECT, {
    configurable: true,
    value: (name?: keyof Calls, ...args: unknown[]): unknown =>
      name === undefined ? getRuntime().stats() : Reflect.apply(calls[name], undefined, args),
  });
}

// Colyseus turns a room's state into JSON for devMode's cache, and for the monitor and the admin pages.
import type { Room } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import { skipRefIds } from "./ref-ids.ts";
import type { StateField } from "./state-field.ts";

/** The methods of a room that @colyseus/monitor and @colyseus/admin call. Without them, nothing is shown. */
const INSPECTORS = ["getInspectData", "getInspectorView"];

/** Shows operators a copy of the field. Their edits go to the room's state, where the field is empty, and do nothing. */
export function showToOperators(room: Room, field: () => StateField | undefined, root: () => Schema | undefined): void {
  const withField = (data: object): object => {
    const { state, name = "" } = field() ?? {};
    return state ? { ...data, state: { ...state.toJSON(), [name]: root()?.toJSON() ?? {} } } : data;
  };
  for (const name of INSPECTORS) {
    const inspect: unknown = Reflect.get(room, name);
    if (typeof inspect !== "function") continue;
    Reflect.set(room, name, (...args: unknown[]) => {
      const data = inspect.apply(room, args);
      return data instanceof Promise ? data.then(withField) : withField(data);
    });
  }
}

/**
 * devMode restores the refId counter only after the state. The restored objects would take refIds under which clients
 * still have the plugin's, and be decoded into those. So the counter is cached in the field, which holds nothing else.
 */
export function cacheRefIds(room: Room, field: () => StateField | undefined): void {
  const { onCacheRoom } = room;
  room.onCacheRoom = () => {
    const current = field();
    if (current) {
      const { state, name, refIds } = current;
      const { toJSON } = state;
      override(state, "toJSON", () => ({ ...toJSON.call(state), [name]: { nextRefId: refIds.nextUniqueId } }));
    }
    return onCacheRoom?.call(room);
  };
}

/** Has `state.restore` pass over the field: inventories come from the store. */
export function restoreWithoutField({ state, name, refIds }: StateField): void {
  const { restore } = state;
  override(state, "restore", ({ [name]: own, ...others }: Record<string, { nextRefId?: number } | undefined>) => {
    skipRefIds(refIds, own?.nextRefId ?? 0);
    return restore.call(state, others as never);
  });
}

function override(state: Schema, method: string, value: unknown): void {
  Object.defineProperty(state, method, { value, configurable: true, writable: true, enumerable: false });
}

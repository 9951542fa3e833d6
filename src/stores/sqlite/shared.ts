// A hot reload evaluates a game's modules again, and so makes a second store on a file while the first is still open.
// Such stores share the file's lock and its thread.
import { statSync } from "node:fs";

interface Counted {
  readonly value: unknown;
  users: number;
}

export interface Share<Value> {
  readonly value: Value;
  /** Call it once. It returns true to the last user, who must close the value. */
  leave(): boolean;
}

/** Global, as the reload may evaluate this package again too. */
const SHARED = Symbol.for("colyseus-inventory.sqlite");
if (!(SHARED in globalThis)) Reflect.set(globalThis, SHARED, new Map());
const shared: Map<string, Counted> = Reflect.get(globalThis, SHARED);

/** Tells a file from another that is later put at its path. Undefined if there is none. */
export function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${path}`;
}

/** The process's one value of a sort for a file, made if nobody is using one. */
export function share<Value>(sort: "lock" | "thread", path: string, make: () => Value): Share<Value> {
  const counted = shared.get(`${sort} ${identityOf(path)}`) ?? { value: make(), users: 0 };
  // Making it may have created the file.
  const key = `${sort} ${identityOf(path)}`;
  shared.set(key, counted);
  counted.users++;
  return { value: counted.value as Value, leave: () => --counted.users === 0 && shared.delete(key) };
}

import { createHook } from "node:async_hooks";
import { json } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getHeapSnapshot } from "node:v8";

/** Finalizers run some turns after a collection, and what they let go of needs another. */
export async function collectGarbage() {
  for (let round = 0; round < 4; round++) {
    await nextTurn();
    globalThis.gc();
  }
}

/** Bytes of live objects. Compiled code and V8's own weak lists are left out: they grow in leaps, and hold no data. */
export async function liveBytes() {
  await collectGarbage();
  const { snapshot, nodes, strings } = await json(getHeapSnapshot());
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, name, size] = ["type", "name", "self_size"].map((field) => fields.indexOf(field));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const internal = types[type][nodes[at + type]] === "code" || strings[nodes[at + name]] === "system / WeakArrayList";
    if (!internal) bytes += nodes[at + size];
  }
  return bytes;
}

/** Follows the timers that the package starts, unreferenced ones included. Its result lists those still running. */
export function watchTimers() {
  const source = new URL("../../src/", import.meta.url).href;
  const running = new Map();
  let started = 0;
  const hook = createHook({
    init(id, type) {
      const frames = type === "Timeout" ? new Error().stack.split("\n") : [];
      const caller = frames.find((line) => line.includes("file:") && !line.includes(import.meta.url));
      if (caller?.includes(source) && ++started) running.set(id, caller.trim());
    },
    destroy: (id) => void running.delete(id),
  }).enable();
  return async () => {
    await nextTurn();
    await nextTurn();
    hook.disable();
    return { started, running: [...running.values()] };
  };
}

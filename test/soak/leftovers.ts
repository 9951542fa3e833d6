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

/**
 * Bytes of live objects. Compiled code, V8's own weak lists and the tables of weak maps are left out: they grow in
 * leaps, with the time between collections, and whatever is alive in them is counted as itself.
 */
export async function liveBytes() {
  await collectGarbage();
  const { snapshot, nodes, edges, strings } = await json(getHeapSnapshot());
  const { node_fields: fields, node_types: types, edge_fields: edgeFields, edge_types: edgeTypes } = snapshot.meta;
  const [type, name, size, count] = ["type", "name", "self_size", "edge_count"].map((field) => fields.indexOf(field));
  const [kind, label, target] = ["type", "name_or_index", "to_node"].map((field) => edgeFields.indexOf(field));
  let [bytes, edge] = [0, 0];
  for (let at = 0; at < nodes.length; at += fields.length) {
    const [nodeType, nodeName] = [types[type][nodes[at + type]], strings[nodes[at + name]]];
    if (nodeType !== "code" && nodeName !== "system / WeakArrayList") bytes += nodes[at + size];
    const isWeak = nodeType === "object" && (nodeName === "WeakMap" || nodeName === "WeakSet");
    for (let left = nodes[at + count]; left > 0; left--, edge += edgeFields.length) {
      const isTable =
        isWeak && edgeTypes[kind][edges[edge + kind]] === "internal" && strings[edges[edge + label]] === "table";
      if (isTable) bytes -= nodes[edges[edge + target] + size];
    }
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

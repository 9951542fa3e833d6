import type { FieldSchema } from "../../schema/index.ts";
import { deepFreeze, type Json } from "../catalog/json.ts";
import { MapSnapshot } from "../protocol/map-snapshot.ts";
import type { Patch } from "../protocol/map-watch.ts";
import { moduleKey } from "../protocol/messages.ts";

type State = Readonly<Record<string, Json>>;

/** What a game's modules replicate. Each one's state is the same frozen object until it changes. */
export class ModuleStates {
  readonly #entries = new MapSnapshot<FieldSchema, { readonly id: string; readonly value: Json }>(({ json }, id) => ({
    id,
    value: deepFreeze(JSON.parse(json)),
  }));
  readonly #states = new Map<string, { state: State; rows: unknown }>();

  /** Returns whether anything changed. */
  sync(patch: Patch): boolean {
    return this.#entries.sync(patch.root.modules, patch);
  }

  of(module: string): State {
    const [{ rows }, known, prefix] = [this.#entries, this.#states.get(module), moduleKey(module, "")];
    if (known?.rows === rows) return known.state;
    const entries = rows.flatMap(({ id, value }) =>
      id.startsWith(prefix) ? [[id.slice(prefix.length), value] as const] : [],
    );
    const same =
      known &&
      entries.length === Object.keys(known.state).length &&
      entries.every(([key, value]) => known.state[key] === value);
    const state = same ? known.state : Object.freeze(Object.fromEntries(entries));
    this.#states.set(module, { state, rows });
    return state;
  }
}

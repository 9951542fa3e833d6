import { deserialize, serialize } from "node:v8";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { deepFreeze } from "../../catalog/json.ts";
import { type Records, recordsBefore } from "../../engine/changes.ts";
import { leaseKeyOf } from "../../saving/lease.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";

/** Stands in for the store for leases that are kept in memory: keeps what one had, compressed, until it is loaded again. */
export class PackedLeases {
  readonly #engine: SavingEngine;
  /** A string for each piece, as each small buffer would keep a larger one alive. Empty while the key is loaded. */
  readonly #packed = new Map<string | undefined, readonly string[]>();

  constructor(engine: SavingEngine) {
    this.#engine = engine;
    engine.observe((changes, cause) => {
      if (cause !== "unload" || this.#packed.size === 0) return;
      const key = leaseKeyOf(changes.find((change) => change.type === "inventory")?.before);
      const pieces = this.#packed.get(key);
      if (pieces)
        this.#packed.set(key, pieces.concat(deflateRawSync(serialize(recordsBefore(changes))).toString("latin1")));
    });
  }

  /** Puts back what a key had when it was last unloaded, and packs it again at its next unloading. */
  unpack(key: string): void {
    const pieces = this.#packed.get(key) ?? [];
    this.#packed.set(key, []);
    for (const packed of pieces) {
      const records: Records = deserialize(inflateRawSync(Buffer.from(packed, "latin1")));
      for (const record of [...records.inventories.values(), ...records.items.values()]) deepFreeze(record);
      this.#engine.overwrite(records, "load");
    }
  }
}

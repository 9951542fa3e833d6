// Definitions with timers, for the engine's tests and the rooms'.
import { createCatalog } from "colyseus-inventory";

export const [MINUTE, HOUR] = [60_000, 3_600_000];
export const START = Date.UTC(2030, 0, 1);

const item = (kind: string, tags = {}, more = {}) => ({ kind, name: kind, weight: 10, tags, ...more });
const stack = (maxStack: number) => ({ "inventory/stackable": { maxStack } });
const keeps = (lifeMs: number, more = {}) => ({ "item/perishable": { lifeMs, ...more } });
const holds = (w: number, h: number, more = {}) => ({ "inventory/storage": { grid: { w, h }, ...more } });
const rates = (spoilage: number) => ({ rates: { spoilage } });
const works = { input: { slots: 2, auto: false }, fuel: { slots: 1, auto: false }, output: { slots: 1, auto: false } };

export const timed = {
  items: [
    item("coin", stack(100)),
    item("meat", { ...stack(10), ...keeps(HOUR, { into: "rotten" }), "item/consumable": {} }),
    item("rotten", { ...stack(10), ...keeps(2 * HOUR) }),
    item("milk", { ...stack(10), ...keeps(HOUR, { merge: "oldest" }) }),
    item("roast", stack(3)),
    item("wood", { ...stack(10), "item/fuel": { burnMs: 1.5 * MINUTE } }),
    item("bag", holds(3, 3)),
    item("cooler", holds(3, 3, rates(0.3))),
    item("freezer", holds(3, 3, rates(0))),
    item("loaner", { ...holds(3, 1), "item/rental": { lifeMs: HOUR }, "equipment/slot": { slots: ["Backpack"] } }),
    item("pass", { "item/rental": { lifeMs: HOUR, starts: "owned", into: "coin" } }),
    item("scope", { "item/attachment": { extends: { right: 1 } } }),
    item("demo-gun", {
      "inventory/storage": { containers: { rail: { slots: 1, attachment: true } } },
      "item/rental": { lifeMs: HOUR },
    }),
    item("fire", { "inventory/storage": { containers: works }, "item/station": { fuel: "fuel" } }),
    item("herb", { "item/examinable": { examineDuration: 20_000 } }),
  ],
  inventories: [
    {
      id: "player",
      quickSlots: 2,
      containers: { gear: { equipment: true, public: true }, main: { grid: { w: 6, h: 4 } } },
    },
    { id: "crate", containers: { main: { grid: { w: 5, h: 5 } } } },
    { id: "fridge", containers: { main: { slots: 5, ...rates(0.5) } } },
    { id: "swamp", containers: { main: { slots: 5, ...rates(2) } } },
    { id: "tiny", containers: { main: { slots: 1 } } },
    { id: "heap", containers: { main: { slots: "unlimited" } } },
    { id: "larder", containers: { main: { slots: 5, accepts: ["meat"] } } },
    { id: "kiln", containers: works, station: { fuel: "fuel", speed: 2 } },
  ],
  recipes: [
    { id: "roast", station: "fire", durationMs: MINUTE, inputs: [{ kind: "meat" }], outputs: [{ kind: "roast" }] },
    { id: "brew", station: "fire", durationMs: MINUTE, inputs: [{ kind: "herb" }], outputs: [{ kind: "coin" }] },
    {
      id: "cater",
      station: "fire",
      durationMs: MINUTE,
      inputs: [{ kind: "coin" }],
      outputs: [{ kind: "roast", quantity: 3 }],
    },
    { id: "cast", station: "kiln", durationMs: 2 * MINUTE, inputs: [{ kind: "coin" }], outputs: [{ kind: "scope" }] },
    { id: "beg", inputs: [], tools: [{ kind: "loaner" }], outputs: [{ kind: "coin" }] },
  ],
};

export const catalog = createCatalog(timed);

/** Such as `meat*3 coin`, in reading order. */
export function listed(items: readonly { kind: string; quantity: number }[]): string {
  return items.map(({ kind, quantity }) => (quantity > 1 ? `${kind}*${quantity}` : kind)).join(" ");
}

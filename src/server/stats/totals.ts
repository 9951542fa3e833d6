import { emptyTally, type Gauges, type InventoryStats, snapshot } from "./tally.ts";

export interface InventoryTotals {
  /** What only rises covers closed rooms too. `rooms`, `backlog`, `players`, `inventories` and `items` cover open ones. */
  stats(): InventoryStats & { rooms: number };
}

/** Rooms count straight into `tally`, so a save that ends after its room has closed is not missed. */
export class Totals implements InventoryTotals {
  readonly tally = emptyTally();
  readonly rooms = new Set<{ gauges(): Gauges }>();

  stats(): InventoryStats & { rooms: number } {
    const sum: Gauges = { backlog: 0, players: 0, inventories: 0, items: 0 };
    for (const room of this.rooms) {
      const gauges = room.gauges();
      for (const name of Object.keys(sum) as (keyof Gauges)[]) sum[name] += gauges[name];
    }
    return { ...snapshot(this.tally, sum), rooms: this.rooms.size };
  }
}

/** Counters for many rooms together. Make it once, and give it to each room's plugin as `totals`. */
export function inventoryTotals(): InventoryTotals {
  return new Totals();
}

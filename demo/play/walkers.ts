import type { LootState } from "colyseus-inventory/rooms";

export interface Walker {
  readonly sessionId: string;
  readonly x: number;
  readonly y: number;
  readonly health: number;
  readonly look: number;
  readonly facing: "left" | "right";
}

/** The room's walkers as snapshots, each of which is the same object until it changes. */
export class Walkers {
  all: readonly Walker[] = [];
  readonly #sessionId: string;
  readonly #listeners = new Set<() => void>();

  constructor(sessionId: string) {
    this.#sessionId = sessionId;
  }

  get own(): Walker | undefined {
    return this.get(this.#sessionId);
  }

  get(sessionId: string): Walker | undefined {
    return this.all.find((walker) => walker.sessionId === sessionId);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  update({ walkers }: LootState): void {
    const next = [...walkers].map(([sessionId, { x, y, health, look }]): Walker => {
      const last = this.get(sessionId);
      if (last?.x === x && last.y === y && last.health === health) return last;
      const facing = last && Math.abs(x - last.x) > 0.01 ? (x < last.x ? "left" : "right") : last?.facing;
      return { sessionId, x, y, health, look, facing: facing ?? "right" };
    });
    if (next.length === this.all.length && next.every((walker, index) => walker === this.all[index])) return;
    this.all = next;
    for (const listener of this.#listeners) listener();
  }
}

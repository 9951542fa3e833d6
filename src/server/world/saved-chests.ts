import type { Outcome } from "../../engine/outcome.ts";
import type { Session } from "../players/session.ts";
import type { Hold } from "../saving/hold.ts";
import type { Holds } from "../saving/holds.ts";
import { keyOf } from "../saving/keys.ts";
import type { Layout } from "../saving/restore.ts";
import type { ChestFacts } from "./facts.ts";

/** Chests that are saved by themselves. A room holds one only while somebody has it open. */
export class SavedChests {
  readonly #holds: Holds;
  readonly #loading = new Map<string, Promise<Outcome<Hold>>>();
  readonly #loaded = new Map<string, Hold>();

  constructor(holds: Holds) {
    this.#holds = holds;
  }

  inventoryOf(chestId: string): string | undefined {
    const hold = this.#loaded.get(chestId);
    return hold?.status === "held" ? hold.main : undefined;
  }

  chestOf(inventory: string): string | undefined {
    return [...this.#loaded].find(([, { main }]) => main === inventory)?.[0];
  }

  /** Resolves with the id of the chest's inventory. */
  async load({ id, template }: ChestFacts, fill: Layout["fill"]): Promise<Outcome<string>> {
    const present = this.inventoryOf(id);
    if (present !== undefined) return { ok: true, value: present };
    const loading =
      this.#loading.get(id) ??
      this.#holds.acquire({
        key: keyOf("chest", id),
        saved: true,
        yields: false,
        template,
        fill,
        onTaken: () => {},
      });
    this.#loading.set(id, loading);
    const outcome = await loading;
    this.#loading.delete(id);
    if (!outcome.ok) return outcome;
    this.#loaded.set(id, outcome.value);
    return { ok: true, value: outcome.value.main as string };
  }

  releaseUnused(byId: ReadonlyMap<string, Session>): void {
    if (this.#loaded.size === 0) return;
    const sessions = [...byId.values()];
    for (const [id, hold] of this.#loaded) {
      if (hold.status === "held" && sessions.some(({ opened }) => opened.has(hold.main as string))) continue;
      this.#loaded.delete(id);
      void this.#holds.release(hold);
    }
  }
}

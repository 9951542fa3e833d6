import type { Client } from "@colyseus/core";
import type { LootContext, Position } from "../../catalog/definitions.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import { logError } from "../../log.ts";
import type { LootStamp } from "../../loot/roll.ts";
import { syncAnswer } from "../../server/sync-answer.ts";
import type { WorldChest } from "./records.ts";
import { toPosition } from "./records.ts";
import { isPosition } from "./space/spatial-index.ts";
import type { WorldOptions } from "./world-options.ts";

/** The game's own functions of the world. They run before patches, where a throw would end the process. */
export class GameHooks {
  readonly #options: WorldOptions;
  readonly #failed = new Set<string>();

  constructor(options: WorldOptions) {
    this.#options = options;
  }

  /** If it throws, the player has no position. */
  position(client: Client): Position | undefined {
    return this.#guarded("world.position", undefined, () =>
      checkPosition(syncAnswer("position", this.#options.position(client))),
    );
  }

  /** If it throws, the position is used as it is. */
  ground(position: Position): Position {
    return (
      this.#guarded("world.ground", undefined, () =>
        checkPosition(syncAnswer("ground", this.#options.ground?.(position))),
      ) ?? position
    );
  }

  /** If it throws, the chest is refused. */
  canOpen(client: Client, chest: WorldChest): Refusal | undefined {
    const { canOpen } = this.#options;
    const answer: unknown = canOpen
      ? this.#guarded("world.canOpen", false, () => syncAnswer("canOpen", canOpen(client, chest)))
      : true;
    return answer === true ? undefined : refusal("vetoed", typeof answer === "string" ? answer : "It does not open.");
  }

  lootContext(id: string, client: Client | undefined): LootContext {
    return syncAnswer("lootContext", this.#options.lootContext?.({ id, client })) ?? {};
  }

  lootStamp(id: string, client: Client | undefined): LootStamp | undefined {
    return syncAnswer("lootStamp", this.#options.lootStamp?.({ id, client }));
  }

  #guarded<T>(what: string, fallback: T, call: () => T): T {
    try {
      return call();
    } catch (error) {
      if (!this.#failed.has(what)) logError(`${what} failed. This is logged once.`, error);
      this.#failed.add(what);
      return fallback;
    }
  }
}

function checkPosition(position: unknown): Position | undefined {
  if (position === undefined || position === null) return undefined;
  if (isPosition(position)) return toPosition(position);
  throw new TypeError("It must return undefined, or { x, y } with finite numbers.");
}

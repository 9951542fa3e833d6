import type { Outcome } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import type { SharedName, SharedSteps } from "../../saving/shared/with-shared.ts";
import type { Player } from "../../verbs/player.ts";
import type { OpenSharedOptions } from "../players/shared-access.ts";

/** A shared inventory that a module keeps in its room. */
export interface SharedWatch {
  readonly id: string;
  /** Lets it leave the room's memory, unless somebody else uses it. */
  release(): void;
}

export interface HostShared {
  /** As the plugin's `openShared`. */
  open(player: Player, options: OpenSharedOptions): Promise<Outcome<Inventory>>;
  /**
   * Keeps one in the room and up to date, without showing it to anybody. `changes` hears of other rooms' saves, and a
   * verb whose `run` changes it waits for the room's turn.
   */
  watch(name: SharedName): Promise<Outcome<SharedWatch>>;
  /** As the plugin's `withShared`. If it is for some `players`, rules and locks apply. */
  transact<T>(
    name: SharedName,
    steps: SharedSteps<T>,
    options?: { readonly reason?: string; readonly players?: readonly Player[] },
  ): Promise<Outcome<T>>;
}

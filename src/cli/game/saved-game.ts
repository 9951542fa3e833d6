// The part of the command line that needs Colyseus, and so is loaded only by the commands that use it.
import type { SavedInventoriesOptions } from "colyseus-inventory";
import { pingHolder, pollMsOf } from "../../saving/handover.ts";
import { keyOf } from "../../saving/keys.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import {
  arrivedParcels,
  findEdit,
  type Holdings,
  readHoldings,
  storeAccess,
} from "../../server/inspection/holdings.ts";
import { SavedInventories } from "../../server/outside/saved-inventories.ts";
import { number } from "../output/text.ts";

export interface SavedGame extends Pick<SavedInventoriesOptions, "catalog" | "store"> {
  readonly saved: SavedInventories;
  holdings(owner: string, maxParcels: number): Promise<Holdings>;
  readonly arrivedIn: typeof arrivedParcels;
  /** Whether an edit with this key has run, or been refused. */
  hasRun(owner: string, key: string): Promise<boolean>;
  /** What an edit waits for, in words, if a room holds its inventory. */
  roomWait(owner: string, holder: string | undefined): string | undefined;
  /** Tells an owner's room of its mail. `grant` does so too, but does not wait, and a command ends at once. */
  ping(owner: string, name?: string): Promise<void>;
}

const PING_TIMEOUT_MS = 2000;

export function savedGame(options: SavedInventoriesOptions): SavedGame {
  const { catalog, store, presence } = options;
  const [saved, access] = [new SavedInventories(options), storeAccess(options)];
  return {
    ...{ catalog, store, saved, arrivedIn: arrivedParcels },
    holdings: (owner, maxParcels) => readHoldings(access, owner, maxParcels),
    hasRun: async (owner, key) => (await findEdit(access, owner, key))?.outcome !== undefined,
    roomWait(owner, holder) {
      if (holder === undefined) return undefined;
      const seconds = number(Math.ceil((pollMsOf(holder) ?? access.saving.grantPollMs) / 1000));
      const advice = presence ? "" : ". With a presence in the config, it hears at once";
      return `the room that has ${owner}, which looks for edits every ${seconds} s${advice}`;
    },
    async ping(owner, name) {
      if (!presence) return;
      // The room's poll makes up for one that is lost.
      await withTimeout(pingHolder(store, presence, keyOf("player", owner, name)), PING_TIMEOUT_MS).catch(() => {});
    },
  };
}

import { RefusalSignal } from "../../engine/outcome.ts";
import type { Saving } from "../../saving/saving.ts";
import { sharedKeyOf, withShared } from "../../saving/shared/with-shared.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import type { HostShared } from "./shared.ts";

export function hostShared(saving: Saving, players: Players): HostShared {
  const { engine, shared } = saving;
  return {
    open: (player, options) => players.shared.open(player as Session, options),
    async watch(name) {
      try {
        const key = sharedKeyOf(engine.catalog, name);
        const release = shared.retain(key, name.template);
        const loaded = await shared.open(key);
        // Later, as it may unload, and the module may let go in the middle of a commit.
        if (loaded.ok) return { ok: true, value: { id: loaded.value, release: () => queueMicrotask(release) } };
        release();
        return loaded;
      } catch (error) {
        if (error instanceof RefusalSignal) return error.refusal;
        throw error;
      }
    },
    transact: (name, steps, { players, ...options } = {}) =>
      withShared(saving, name, steps, options, players as readonly Session[] | undefined),
  };
}

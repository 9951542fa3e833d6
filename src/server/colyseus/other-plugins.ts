// Loading a player closes their older login, so other plugins must have had their chance to refuse the join before
// that. Core runs their hooks inside the room's `onJoin`, which needs the inventory. So those that come before the
// room's own are run from here, ahead of the load, and core's call of them is passed over.
import type { Client, Room } from "@colyseus/core";

type Hook = (client: Client, ...rest: unknown[]) => unknown;

/** The protected members of a `RoomPlugin`. */
interface Plugin {
  readonly order?: { readonly onJoin?: "before" | "after" };
  onJoin?: Hook;
  onLeave?: Hook;
}

/** The clients for which each plugin's `onJoin` has been run early. One plugin may serve several rooms. */
const joinedEarly = new WeakMap<Plugin, WeakSet<Client>>();

function pluginsOf(room: Room): Plugin[] {
  return Object.values({ ...room.plugins, ...room._autoPlugins });
}

function skipRepeats(plugin: Plugin, onJoin: Hook): WeakSet<Client> {
  const clients = new WeakSet<Client>();
  joinedEarly.set(plugin, clients);
  plugin.onJoin = (client, ...rest) => (clients.has(client) ? undefined : onJoin.call(plugin, client, ...rest));
  return clients;
}

/** Throws if one of them refuses the join. */
export async function joinOtherPlugins(room: Room, client: Client, ...rest: unknown[]): Promise<void> {
  for (const plugin of pluginsOf(room)) {
    if (!plugin.onJoin || plugin.order?.onJoin === "after") continue;
    const clients = joinedEarly.get(plugin) ?? skipRepeats(plugin, plugin.onJoin);
    try {
      await plugin.onJoin(client, ...rest);
    } finally {
      clients.add(client);
    }
  }
}

/** For a join that was refused before the room's own `onJoin`: those plugins that saw it come see it go. */
export async function leaveOtherPlugins(room: Room, client: Client, code: number | undefined): Promise<void> {
  for (const plugin of pluginsOf(room)) {
    if (joinedEarly.get(plugin)?.has(client)) await plugin.onLeave?.(client, code);
  }
}

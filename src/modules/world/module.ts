import { GROUND } from "../../catalog/built-in-templates.ts";
import type { Outcome } from "../../engine/outcome.ts";
import { defineModule, type Module } from "../../server/host/module.ts";
import type { Session } from "../../server/players/session.ts";
import type { Player } from "../../verbs/player.ts";
import { type OpenWorld, openWorld, type WorldHost } from "./open-world.ts";
import { distance } from "./space/spatial-index.ts";
import { type PlayerSide, WORLD_VERBS } from "./verbs.ts";
import type { WorldOptions } from "./world-options.ts";
import { chestWriter, worldItemWriter } from "./writers.ts";

/** Chests and ground items. */
export function worldModule(options: WorldOptions, openChests: number): Module {
  return defineModule({
    name: "world",
    verbs: WORLD_VERBS,
    async setup(host) {
      const { players, ...internals } = Reflect.get(host, "internals");
      const world: OpenWorld = await openWorld(options, {
        ...internals,
        roomOptions: host.roomOptions,
        openChests,
      } as WorldHost);
      const { sites, sight, upkeep, facts, hooks, verbs } = world;
      const seenBy = (player: Player) => sight.seenBy(player as Session);
      const version = (): number => sight.revision;

      host.defineAccess("world/item", (player, id) => verbs.reach.checkItem(player as Session, id));
      host.defineAccess("world/chest", (player, id) => verbs.reach.checkChest(player as Session, id));
      host.defineAccess("world/any", (player, id) => verbs.reach.checkEither(player as Session, id));
      host.checkOpened((player, id, opened) => verbs.reach.checkOpened(player as Session, id, opened));

      host.setSight({ keysFor: (player) => seenBy(player).players, version });
      const worldItems = host.replicateSchema({
        mapIn: (root) => root.worldItems,
        audience: { keysFor: (player) => seenBy(player).worldItems, version },
        ...worldItemWriter(host.reads.catalog, sites),
        keyOf: (change) => (change.type === "inventory" ? undefined : change.item.id),
      });
      sites.onMoved = worldItems.touch;
      host.replicateSchema({
        mapIn: (root) => root.chests,
        audience: { keysFor: (player) => seenBy(player).chests, version },
        ...chestWriter(sites),
      });

      host.on("start", () => world.spawners.start());
      host.on("tick", () => upkeep.tick(players));
      host.on("leave", (player) => upkeep.onLeave(player as Session));
      host.on("stop", () => world.piles.savePositions());
      host.label(({ id, template }) => {
        const known = facts.of(id);
        if (!known) return undefined;
        const { copy, chest, seeded } = known;
        const name = copy ? `${copy.chest}, for ${copy.owner}` : (chest?.id ?? seeded);
        return { type: template === GROUND ? "ground" : "chest", name, position: sites.byInventory.get(id)?.position };
      });

      const onceSaved = async <T>(outcome: Outcome<T>): Promise<Outcome<T>> => {
        const saved = outcome.ok ? await host.saved() : outcome;
        return saved.ok ? outcome : saved;
      };
      const playerSide: PlayerSide = {
        async open(player, id) {
          const outcome = await onceSaved(await verbs.open(player as Session, id));
          if (!outcome.ok) player.close(id);
          return outcome;
        },
        pickUp: (...args) => verbs.pickUp(...args),
        drop: (tx, player, ...rest) => verbs.drop(tx, player as Session, ...rest),
        haul: (player, id) => onceSaved(verbs.hauling.haul(player as Session, id)),
        putDown: (player) => verbs.hauling.putDown(player as Session),
        itemsInSight: (player) => verbs.reach.itemsInSight(player as Session),
      };
      return Object.assign(world.world, {
        playerSide,
        reach: options.reach,
        distanceBetween(first: Player, second: Player): number {
          const [here, there] = [hooks.position(first.client), hooks.position(second.client)];
          return here && there ? distance(here, there) : Infinity;
        },
        sees: (viewer: Player, other: Player): boolean => seenBy(viewer).players.has(other.sessionId),
      });
    },
  });
}

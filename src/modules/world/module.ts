import { randomUUID } from "node:crypto";
import { GROUND } from "../../catalog/built-in-templates.ts";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import type { Outcome } from "../../engine/outcome.ts";
import { defineModule, type Host, type Module } from "../../server/host/module.ts";
import type { Job } from "../../slices.ts";
import type { Player } from "../../verbs/player.ts";
import { Actors } from "./actors.ts";
import { Chests } from "./chests/chests.ts";
import { Corpses } from "./chests/corpses.ts";
import { Restocking } from "./chests/restocking.ts";
import { Despawns } from "./despawns.ts";
import { GameHooks } from "./game-hooks.ts";
import { Piles } from "./ground/piles.ts";
import { Reservations } from "./ground/reservations.ts";
import { Shares } from "./ground/shares.ts";
import { Entities } from "./space/entities.ts";
import { Reach } from "./space/reach.ts";
import { SIGHT_MARGIN, Sight } from "./space/sight.ts";
import { distance } from "./space/spatial-index.ts";
import { Spawners } from "./spawners.ts";
import { type PlayerSide, WORLD_VERBS } from "./verbs.ts";
import { World } from "./world.ts";
import type { PerRoom, WorldOptions } from "./world-options.ts";
import type { WorldParts } from "./world-parts.ts";
import { WorldRandom } from "./world-random.ts";
import { WorldState } from "./world-state.ts";
import { WorldVerbs } from "./world-verbs.ts";
import { actorWriter, chestWriter, reservationWriter, worldItemWriter } from "./writers.ts";

/** Chests, ground items and actors. */
export function worldModule(options: WorldOptions, openChests: number): Module<World> {
  return defineModule({
    name: "world",
    verbs: WORLD_VERBS,
    async setup(host) {
      const { save, seed, ofMap } = settingsFor(host, options);
      const [worldState, hooks] = [new WorldState(host), new GameHooks(options)];
      const entities = new Entities(host, worldState, options.sight * SIGHT_MARGIN);
      const [random, piles] = [new WorldRandom(host.reads.catalog, seed, hooks), new Piles(host, worldState, entities)];
      const shares = new Shares({ host, worldState, entities, piles }, options);
      const chests = new Chests(host, worldState, entities, random, save === false ? undefined : save);
      const parts: WorldParts = {
        host,
        worldState,
        hooks,
        entities,
        random,
        piles,
        shares,
        chests,
        corpses: new Corpses(worldState),
        actors: new Actors(host, worldState, entities, options.maxActors),
        reservations: new Reservations(host, worldState, entities),
      };
      const [spawners, despawns] = [new Spawners(parts, ofMap), new Despawns(parts)];
      const [restocking, sight] = [new Restocking(host, worldState, entities), new Sight(entities, options.sight)];
      const verbs = new WorldVerbs(parts, new Reach(parts, sight, options), despawns, options.despawnMs, openChests);

      host.timers.at("refillAt", (inventory) => {
        const { chest, seeded } = worldState.of(inventory) ?? {};
        if (chest) chests.restock(inventory, chest);
        else if (seeded !== undefined) spawners.respawn(seeded, inventory);
      });
      // Only now, as all of the above index what is loaded.
      if (save !== false) {
        worldState.lease = await host.leases.require({ world: save });
        await prepare(host, chests.personal.start());
        await prepare(host, worldState.saveCurrentNames());
      }

      host.defineAccess("world/item", (player, id) => verbs.reach.checkItem(player, id));
      host.defineAccess("world/chest", (player, id) => verbs.reach.checkChest(player, id));
      host.defineAccess("world/any", (player, id) => verbs.reach.checkEither(player, id));
      host.checkOpened((player, id, opened) => verbs.reach.checkOpened(player, id, opened));

      host.setSight(sight.audience("gear"));
      const worldItems = host.replicateSchema({
        mapIn: (root) => root.worldItems,
        audience: sight.audience("worldItems"),
        ...worldItemWriter(parts),
        keyOf: (change) => (change.type === "inventory" ? undefined : change.item.id),
      });
      entities.onChanged = worldItems.touch;
      host.replicateSchema({
        mapIn: (root) => root.chests,
        audience: sight.audience("chests"),
        ...chestWriter(parts),
      });
      host.replicateSchema({
        mapIn: (root) => root.actors,
        audience: sight.audience("actors"),
        ...actorWriter(parts),
      });
      host.replicateSchema({
        mapIn: (root) => root.reservations,
        audience: parts.reservations.audience(),
        ...reservationWriter(parts),
      });

      host.on("start", () => prepare(host, spawners.start()));
      host.on("tick", (now) => {
        despawns.tick(host.players.active(), now);
        piles.sweep();
        restocking.schedule(now);
        spawners.schedule(now);
        const everyone = host.players.active().map((player) => ({ player, position: hooks.position(player.client) }));
        verbs.hauling.follow(everyone);
        piles.savePositions(now);
        for (const { player } of everyone) verbs.reach.closeUnreachable(player);
        // After all of the above, which can run the game's listeners, and those can change the world.
        sight.look(everyone);
        chests.personal.tick(now);
      });
      host.on("leave", (player) => {
        verbs.hauling.dropInPlace(player);
        // There may be no further patch.
        despawns.saveDeadlines();
      });
      host.on("stop", () => piles.saveAllPositions());
      host.label(({ id, template }) => {
        const known = worldState.of(id);
        if (!known) return undefined;
        const { copy, chest, actor, seeded } = known;
        const name = copy ? `${copy.chest}, for ${copy.owner}` : (chest?.id ?? actor?.id ?? seeded);
        return {
          type: template === GROUND ? "ground" : actor ? undefined : "chest",
          name,
          position: entities.byInventory.get(id)?.position,
        };
      });

      const onceSaved = async <T>(outcome: Outcome<T>): Promise<Outcome<T>> => {
        const saved = outcome.ok ? await host.saved() : outcome;
        return saved.ok ? outcome : saved;
      };
      const playerSide: PlayerSide = {
        async open(player, id) {
          const outcome = await onceSaved(await verbs.open(player, id));
          if (!outcome.ok) player.close(id);
          return outcome;
        },
        pickUp: (...args) => verbs.pickUp(...args),
        drop: (...args) => verbs.drop(...args),
        haul: (player, id) => onceSaved(verbs.hauling.haul(player, id)),
        putDown: (player) => verbs.hauling.putDown(player),
      };
      const run = save === false ? "" : host.newId();
      const world = new World({ ...parts, spawners, run, declared: new Set(), unnamed: 0 });
      // These are for the world's verbs and for trade, and are no part of the type that games see.
      return Object.assign(world, {
        playerSide,
        reach: options.reach,
        distanceBetween(first: Player, second: Player): number {
          const [here, there] = [hooks.position(first.client), hooks.position(second.client)];
          return here && there ? distance(here, there) : Infinity;
        },
        sees: (viewer: Player, other: Player): boolean => sight.sees(viewer, "gear", other.sessionId),
      });
    },
  });
}

/** Runs a job without which the room must not open. */
async function prepare(host: Host, job: Job): Promise<void> {
  const outcome = await host.inSlices(job);
  if (!outcome.ok) throw new Error(`What the room began with could not be saved. ${outcome.message}`);
}

/** The options that can differ from room to room. */
function settingsFor({ roomOptions, reads: { catalog } }: Host, options: WorldOptions) {
  const forRoom = <T>(value: PerRoom<T>): T => (value instanceof Function ? value(roomOptions) : value);
  const [save, map, seed] = [forRoom(options.save), forRoom(options.map), forRoom(options.seed) ?? randomUUID()];
  if (typeof seed !== "string" && !Number.isFinite(seed))
    throw new TypeError("world.seed must be a string or a number.");
  const ofMap = catalog.spawners.filter((spawner) => spawner.map === map);
  if (map !== undefined && ofMap.length === 0) {
    const maps = catalog.spawners.flatMap((spawner) => spawner.map ?? []);
    throw new Error(`No spawner has the map ${quote(map)}.${didYouMean(String(map), maps) || " Leave out world.map."}`);
  }
  return { save, seed, ofMap };
}

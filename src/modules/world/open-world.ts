import { randomUUID } from "node:crypto";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { keyOf, parseKey } from "../../saving/keys.ts";
import type { LeaseRequest, Leases } from "../../saving/leases.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { JoinOptions } from "../../server/join-options.ts";
import type { ClientOrId } from "../../server/players/players.ts";
import type { Session } from "../../server/players/session.ts";
import { Chests } from "./chests/chests.ts";
import { Corpses } from "./chests/corpses.ts";
import { Despawns } from "./despawns.ts";
import { GameHooks } from "./game-hooks.ts";
import { Piles } from "./ground/piles.ts";
import { Shares } from "./ground/shares.ts";
import { Reach } from "./space/reach.ts";
import { SIGHT_MARGIN, Sight } from "./space/sight.ts";
import { Sites } from "./space/sites.ts";
import { Spawners } from "./spawners.ts";
import { Upkeep } from "./upkeep.ts";
import { World } from "./world.ts";
import type { PerRoom, WorldOptions } from "./world-options.ts";
import type { WorldParts } from "./world-parts.ts";
import { Dice } from "./world-random.ts";
import { Facts } from "./world-state.ts";
import { WorldVerbs } from "./world-verbs.ts";

export interface OpenWorld extends WorldParts {
  readonly world: World;
  readonly verbs: WorldVerbs;
  readonly sight: Sight;
  readonly upkeep: Upkeep;
}

export interface WorldHost {
  readonly engine: SavingEngine;
  readonly leases: Leases;
  readonly roomOptions: JoinOptions;
  readonly openChests: number;
  /** How to settle a dispute with another room over the world. */
  readonly leaseHooks: Pick<LeaseRequest, "patienceMs" | "onAsked" | "onDenied">;
  sessionOf(client: ClientOrId): Session;
  /** Another room has the world now. */
  onLost(): void;
}

/** The key under which a room's world is saved. Undefined for a world that ends with its room. */
function worldKey(options: WorldOptions, roomOptions: JoinOptions): string | undefined {
  const save = forRoom(options.save, roomOptions);
  return save === false ? undefined : keyOf("world", save);
}

function forRoom<T>(value: PerRoom<T>, roomOptions: JoinOptions): T {
  return value instanceof Function ? value(roomOptions) : value;
}

/** Wires a world's parts together, and loads it if it is saved. */
export async function openWorld(options: WorldOptions, host: WorldHost): Promise<OpenWorld> {
  const { engine, leases, roomOptions } = host;
  const { catalog } = engine;
  const key = worldKey(options, roomOptions);
  const [map, seed] = [forRoom(options.map, roomOptions), forRoom(options.seed, roomOptions) ?? randomUUID()];
  if (typeof seed !== "string" && !Number.isFinite(seed))
    throw new TypeError("world.seed must be a string or a number.");
  const ofMap = catalog.spawners.filter((spawner) => spawner.map === map);
  if (map !== undefined && ofMap.length === 0) {
    const maps = catalog.spawners.flatMap((spawner) => spawner.map ?? []);
    throw new Error(`No spawner has the map ${quote(map)}.${didYouMean(String(map), maps) || " Leave out world.map."}`);
  }

  const [facts, hooks] = [new Facts(engine, key), new GameHooks(options)];
  const [sites, dice] = [new Sites(engine, facts, options.sight * SIGHT_MARGIN), new Dice(catalog, seed, hooks)];
  const [piles, shares] = [new Piles(engine, facts, sites), new Shares(engine, sites, options)];
  const base = {
    engine,
    facts,
    hooks,
    sites,
    dice,
    piles,
    shares,
    corpses: new Corpses(facts),
    chests: new Chests(engine, facts, sites, dice, leases),
  };
  const parts = { ...base, spawners: new Spawners(base, ofMap), despawns: new Despawns(base) };
  const sight = new Sight(sites, options.sight);
  const verbs = new WorldVerbs(parts, new Reach(parts, sight, options), options.despawnMs, host.openChests);
  const upkeep = new Upkeep(parts, verbs, sight);
  if (key !== undefined) {
    const outcome = await leases.acquire({ key, saved: true, yields: false, onTaken: host.onLost, ...host.leaseHooks });
    if (!outcome.ok) {
      throw new Error(`The world ${quote(parseKey(key)?.name)} cannot be opened. ${outcome.message}`);
    }
    piles.kept = outcome.value.awaiting;
    parts.chests.personal.start(outcome.value);
  }
  const world = new World(parts, key ? engine.tree.source.prefix : "", host.sessionOf);
  return { ...parts, world, verbs, sight, upkeep };
}

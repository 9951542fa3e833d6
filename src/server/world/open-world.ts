import { randomUUID } from "node:crypto";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { findTable } from "../../loot/find-table.ts";
import type { PerRoom, RoomOptions, WorldOptions } from "../options.ts";
import type { Players } from "../players/players.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Holds } from "../saving/holds.ts";
import { keyOf } from "../saving/keys.ts";
import { rollDrops } from "./fill-chest.ts";
import { SavedChests } from "./saved-chests.ts";
import { Senses, SIGHT_MARGIN } from "./senses.ts";
import { Sites } from "./sites.ts";
import { World } from "./world.ts";
import { WorldVerbs } from "./world-verbs.ts";

export interface OpenWorld {
  readonly world: World;
  readonly verbs: WorldVerbs;
  readonly sites: Sites;
  readonly senses: Senses;
  /** The world's upkeep, before each patch. */
  tick(players: Players): void;
}

/** Loads a world if it is saved, and runs the spawners that have not run in it. `onLost`: another room has it now. */
export async function openWorld(
  engine: RoomEngine,
  holds: Holds,
  options: WorldOptions,
  roomOptions: RoomOptions,
  onLost: () => void,
): Promise<OpenWorld> {
  const forRoom = <T>(value: PerRoom<T>): T => (value instanceof Function ? value(roomOptions) : value);
  const [save, map, seed] = [forRoom(options.save), forRoom(options.map), forRoom(options.seed) ?? randomUUID()];
  if (typeof seed !== "string" && !Number.isFinite(seed))
    throw new TypeError("world.seed must be a string or a number.");
  const spawners = engine.catalog.spawners.filter((spawner) => spawner.map === map);
  if (map !== undefined && spawners.length === 0) {
    const maps = engine.catalog.spawners.flatMap((spawner) => spawner.map ?? []);
    throw new Error(`No spawner has the map ${quote(map)}.${didYouMean(String(map), maps) || " Leave out world.map."}`);
  }

  const key = save === false ? undefined : keyOf("world", save);
  const sites = new Sites(engine, options.sight * SIGHT_MARGIN, key);
  if (key !== undefined) {
    const outcome = await holds.acquire({ key, saved: true, yields: false, onTaken: onLost });
    if (!outcome.ok) throw new Error(`The world ${quote(save)} cannot be opened. ${outcome.message}`);
    sites.kept = outcome.value.awaiting;
  }
  const senses = new Senses(sites, options);
  const savedChests = new SavedChests(holds, (id, table) =>
    rollDrops(engine.catalog, findTable(engine.catalog, table).pools, seed, id),
  );
  return {
    world: new World({ engine, sites, savedChests, seed, run: key ? engine.tree.source.prefix : "" }, spawners),
    verbs: new WorldVerbs(sites, senses, savedChests),
    sites,
    senses,
    tick(players) {
      sites.sweep();
      senses.look(players.active());
      savedChests.releaseUnused([...players.sessions.values()]);
    },
  };
}

import { setImmediate as nextTurn } from "node:timers/promises";
import type { Kind } from "../../catalog/names.ts";
import type { InventoryNode } from "../../engine/nodes.ts";
import { listPlayers } from "../players/player-list.ts";
import type { Runtime } from "../runtime.ts";
import { INVENTORY_TYPES, type InventoryType, type RoomQuery, type RoomReport } from "./calls.ts";
import { describe, nameOf, typeOf } from "./describe.ts";
import { pageOf } from "./page.ts";

const PAGE_SIZE = 50;
/** The search yields to the event loop this often, so that a large world does not block its room. */
const INVENTORIES_PER_TURN = 2000;

export async function reportRoom(runtime: Runtime, query: RoomQuery): Promise<RoomReport> {
  const { search, type, page } = query;
  const lowerCase = search.toLowerCase();
  const has = (text: unknown): boolean => String(text).toLowerCase().includes(lowerCase);
  const players = listPlayers(runtime.players).filter(({ sessionId, owner = "" }) => has(sessionId) || has(owner));
  const found = new Set(players.flatMap(({ inventory, inbox }) => [inventory, inbox]));
  const holder = runtime.engine.inventoryOf(search)?.id;
  const isKind = runtime.engine.catalog.definition(search) !== undefined;
  const matches = (node: InventoryNode): boolean => {
    const { id, template } = node.record;
    if (search === "" || id === holder || found.has(id) || (isKind && runtime.engine.count(id, search as Kind) > 0))
      return true;
    return has(template) || has(nameOf(runtime, node));
  };

  const byType = new Map<InventoryType, InventoryNode[]>(INVENTORY_TYPES.map((each) => [each, []]));
  let seen = 0;
  for (const node of [...runtime.engine.tree.inventories.values()]) {
    if (matches(node)) byType.get(typeOf(runtime, node))?.push(node);
    if (++seen % INVENTORIES_PER_TURN === 0) await nextTurn();
  }
  const listed = ([] as InventoryNode[]).concat(...(type ? [byType.get(type) ?? []] : byType.values()));
  const inventories = pageOf(listed, page, PAGE_SIZE);
  return {
    stats: runtime.stats(),
    refusals: runtime.counters.recent.list(),
    players: pageOf(players, 1, PAGE_SIZE),
    types: Object.fromEntries([...byType].map(([each, nodes]) => [each, nodes.length])) as RoomReport["types"],
    inventories: { ...inventories, rows: inventories.rows.map((node) => describe(runtime, node)) },
  };
}

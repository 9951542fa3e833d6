import type { Client } from "@colyseus/core";
import { CORPSE, CORPSE_OF, INBOX, MAIN } from "../../../catalog/built-in-templates.ts";
import type { Position } from "../../../catalog/definitions.ts";
import { refuse, refuseIf } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { toPosition, type WorldChest } from "../records.ts";
import type { SpillOptions } from "../seeding-options.ts";
import { despawning, GAME } from "../world-data.ts";
import type { WorldParts } from "../world-parts.ts";
import { looseIn } from "./corpses.ts";
import { spill } from "./spill.ts";

type Who = Pick<Client, "sessionId"> | string;

/** A player or an actor. */
interface Victim {
  readonly inventory: string;
  readonly inbox?: string;
  readonly position: Position;
  /** Whose corpses are bounded together. */
  readonly placedBy: string;
}

export function leaveCorpse(tx: Transaction, parts: WorldParts, who: Who, options: SpillOptions): WorldChest {
  const { host, hooks, chests, piles, corpses } = parts;
  const { keep = [], keepSlots: keepsSlots = false, dropFixed: dropsFixed = false, despawnMs } = options;
  const { inventory, inbox, position, placedBy } = findVictim(
    parts,
    who,
    options.position && toPosition(options.position),
  );
  const data = {
    position: hooks.ground(position),
    chest: { id: host.newId(), template: CORPSE, stream: "", takeOnly: true, corpse: true },
    placedBy,
    spilledAt: Date.now(),
    ...despawning(despawnMs),
  };
  const template = keepsSlots ? (`${CORPSE_OF}${tx.inventoryOf(inventory)?.template}` as const) : CORPSE;
  const { chest } = chests.create(tx, data, { template });
  const corpse = looseIn(tx, chest.inventory as string);
  const refuge = inbox === undefined ? corpse : { parent: inbox, container: MAIN };
  spill(tx, { inventory, corpse, refuge, keepsSlots, dropsFixed }, [keep].flat());
  const emptied = despawnMs === undefined && corpses.gather(tx, placedBy);
  if (emptied) piles.deleteIfEmpty(tx, emptied);
  return chest;
}

/** A player who is in the room goes before an actor whose id is their session id. */
function findVictim({ host, hooks, actors }: WorldParts, who: Who, at: Position | undefined): Victim {
  const actor = typeof who === "string" && !host.players.get(who) ? actors.find(who) : undefined;
  if (actor) return { inventory: actor.inventory, position: at ?? actor.position, placedBy: GAME };
  const player = host.players.require(who);
  const position = at ?? hooks.position(player.client);
  if (!position) refuse("out_of_reach", "The player is not in the world. Pass a position.");
  refuseIf(player.ended);
  // `player.inbox` is empty in a room that hides the inbox.
  const owned = [...(host.leases.of(player.inventory)?.inventories ?? [])];
  const inbox = owned.find((id) => host.reads.inventoryOf(id)?.template === INBOX) ?? player.inbox;
  return { inventory: player.inventory, inbox, position, placedBy: player.ownerKey };
}

import { type Client, ClientState, type Room } from "@colyseus/core";
import { notFound } from "../../engine/arguments.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import type { Session } from "../players/session.ts";
import type { OpenWorld } from "../world/open-world.ts";
import { distance } from "../world/spatial-index.ts";

/** Whether two players are where they can trade: connected, and within reach if the room has a world. */
export class Nearness {
  readonly #room: Room;
  readonly #world: OpenWorld | undefined;
  readonly #reach: number;

  constructor(room: Room, world: OpenWorld | undefined, reach: number) {
    this.#room = room;
    this.#world = world;
    this.#reach = reach;
  }

  connectionOf({ sessionId, ended }: Session): Client | undefined {
    const client = ended ? undefined : this.#room.clients.get(sessionId);
    return client?.state === ClientState.LEAVING ? undefined : client;
  }

  /** A player who is out of sight is refused as if they did not exist. */
  check(session: Session, partner: Session): Refusal | undefined {
    const world = this.#world;
    if (!this.connectionOf(partner)) return notFound(partner.sessionId);
    if (!world) return undefined;
    const [here, there] = [world.hooks.position(session.client), world.hooks.position(partner.client)];
    if (here && there && distance(here, there) <= this.#reach) return undefined;
    const seen = world.sight.seenBy(session).players.has(partner.sessionId);
    return seen ? refusal("out_of_reach", "That player is too far away.") : notFound(partner.sessionId);
  }
}

import { ClientState, type Room } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import type { InventoryState } from "../../../schema/index.ts";
import { ClientView, type ViewOwners } from "../colyseus/client-view.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import { type Audience, entriesOf, NOTHING } from "./shelves.ts";

export interface Viewer {
  readonly session: Session;
  readonly view: ClientView;
  /** The session's revision that `own` was made for. */
  revision: number;
  own: Pick<Audience, "players" | "inventories">;
  /** What it was last shown of others. Undefined when it must be gone through again, whatever has changed. */
  others: object | undefined;
}

/** The players who have joined, each with the view of their client. */
export class Viewers {
  readonly bySession = new Map<Session, Viewer>();
  readonly #room: Room;
  readonly #players: Players;
  readonly #owners: ViewOwners = new WeakMap();
  #playersRevision = -1;

  constructor(room: Room, players: Players) {
    this.#room = room;
    this.#players = players;
  }

  /** Makes every view show what its client has, whatever the game has done to it. `canary` is shown to nobody. */
  repair(root: InventoryState, canary: Schema): void {
    this.#admit();
    const state = this.#room.state as Schema;
    const disturbed: Viewer[] = [];
    for (const viewer of this.bySession.values()) {
      const { client, ended } = viewer.session;
      // A connection that has been replaced is no longer JOINED.
      const settled = !ended && client.state === ClientState.JOINED;
      if (!settled || !viewer.view.isIntact(client, state, root) || viewer.view.has(canary)) disturbed.push(viewer);
    }
    for (const viewer of disturbed) {
      const { session, view } = viewer;
      viewer.others = undefined;
      session.client = this.#room.clients.get(session.sessionId) ?? session.client;
      // The game may hand the view of a client that has left to the next one.
      view.releaseUnless(this.isPresent(session) ? session.client.view : undefined);
    }
    for (const { session, view } of disturbed) {
      if (!this.isPresent(session)) continue;
      view.repair(session.client, state, root);
      // A game that adds the plugin's field to a view adds every entry.
      if (view.has(canary)) view.removeStrays(entriesOf(root));
    }
  }

  isPresent({ sessionId }: Session): boolean {
    return this.#players.sessions.has(sessionId);
  }

  #admit(): void {
    if (this.#playersRevision === this.#players.revision) return;
    this.#playersRevision = this.#players.revision;
    for (const session of this.#players.sessions.values()) {
      if (!session.joined || this.bySession.has(session)) continue;
      const view = new ClientView(this.#owners);
      this.bySession.set(session, { session, view, revision: -1, own: NOTHING, others: undefined });
    }
  }
}

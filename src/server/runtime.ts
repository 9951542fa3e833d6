import { randomUUID } from "node:crypto";
import { CloseCode, type Room } from "@colyseus/core";
import { seededRandom } from "../catalog/random.ts";
import type { Emitter } from "../engine/events.ts";
import { Tree } from "../engine/tree.ts";
import { Actions } from "./actions/actions.ts";
import { WorldRace } from "./colyseus/world-race.ts";
import { logError } from "./log.ts";
import type { CheckedOptions, JoinOptions } from "./options.ts";
import { GrantClaims } from "./players/grant-claims.ts";
import { Logins } from "./players/logins.ts";
import { type ClientOrId, Players } from "./players/players.ts";
import { Possessions } from "./players/possessions.ts";
import type { Session } from "./players/session.ts";
import { Takeovers } from "./players/takeovers.ts";
import { Replicator } from "./replication/replicator.ts";
import { Requests } from "./requests/requests.ts";
import { type InventoryEvents, RoomEngine } from "./room-engine.ts";
import { pruneHistoryIfDue } from "./saving/prune-history.ts";
import { Saving } from "./saving/saving.ts";
import { withTimeout } from "./saving/waiting.ts";
import { Counters } from "./stats/counters.ts";
import type { Gauges } from "./stats/tally.ts";
import { Nearness } from "./trade/nearness.ts";
import { Trades } from "./trade/trades.ts";
import { type OpenWorld, openWorld } from "./world/open-world.ts";

/** The parts of one room's plugin, wired together. It exists from before the room's `onCreate`. */
export class Runtime {
  readonly engine: RoomEngine;
  readonly counters: Counters;
  readonly saving: Saving;
  readonly world: OpenWorld | undefined;
  readonly players: Players;
  readonly logins: Logins;
  readonly trades: Trades | undefined;
  readonly requests: Requests;
  readonly replicator: Replicator;
  readonly #options: CheckedOptions;
  readonly #race: WorldRace;
  readonly #grants: GrantClaims;
  #poll: NodeJS.Timeout | undefined;
  #stopping: Promise<void> | undefined;

  /** Resolves with undefined if the room is surplus: another has just opened its world. */
  static async open(
    room: Room,
    options: CheckedOptions,
    events: Emitter<InventoryEvents>,
    roomOptions: JoinOptions,
  ): Promise<Runtime | undefined> {
    const race = new WorldRace(room);
    const prefix = await withTimeout(options.store.openRoom(), options.saving.timeoutMs);
    const engine = new RoomEngine(
      new Tree(options.catalog, { prefix, issued: 0, meetsOthers: true, seed: randomUUID(), random: seededRandom }),
      events,
    );
    const counters = new Counters(options.totals);
    const saving = new Saving(engine, options, counters);
    const onLost = (): void => saving.onFatal("Another room has taken this room's world, so this room closes.");
    saving.onFatal = (why) => {
      logError(why);
      // A room that is still being created cannot disconnect. `start` refuses it instead.
      if (saving.bounded) void room.disconnect(CloseCode.WITH_ERROR);
    };
    try {
      await saving.start();
      const sessionOf = (client: ClientOrId): Session => runtime.players.require(client);
      const host = {
        engine,
        holds: saving.holds,
        roomOptions,
        openChests: options.limits.openChests,
        sessionOf,
        onLost,
        holdHooks: race.hooks,
      };
      const runtime = new Runtime(
        room,
        options,
        engine,
        counters,
        saving,
        race,
        options.world && (await openWorld(options.world, host)),
      );
      return runtime;
    } catch (error) {
      await saving.stop();
      if (race.surplus) return undefined;
      throw error;
    }
  }

  private constructor(
    room: Room,
    options: CheckedOptions,
    engine: RoomEngine,
    counters: Counters,
    saving: Saving,
    race: WorldRace,
    world?: OpenWorld,
  ) {
    this.#race = race;
    this.#options = options;
    this.engine = engine;
    this.counters = counters;
    this.saving = saving;
    this.world = world;
    const actions = new Actions(engine, saving, options);
    const possessions = new Possessions(engine);
    this.players = new Players(engine, saving.holds, {
      onJoined: (session) => possessions.begin(session),
      onEnded: (session, why) => {
        this.trades?.onLeave(session);
        actions.waits.abort(session, why.message);
        possessions.end(session);
        world?.upkeep.onLeave(session);
      },
    });
    const nearness = new Nearness(room, world, options.trade?.reach ?? options.world?.reach ?? Infinity);
    const trades = options.trade && new Trades({ engine, saving, players: this.players, nearness });
    this.trades = trades;
    this.requests = new Requests({
      engine,
      saving,
      actions,
      trades,
      world: world?.verbs,
      veto: options.veto,
      counters,
    });
    this.replicator = new Replicator(room, engine, this.players, world, trades);
    this.#grants = new GrantClaims(engine, saving, options);
    const takeovers = new Takeovers({
      options,
      players: this.players,
      abortAction: (session, why) => actions.waits.abort(session, why),
      saved: () => saving.saved(),
      nextPatch: ({ client }) => this.replicator.nextPatch(client),
    });
    const onLoaded = (session: Session): Promise<void> => this.#grants.claim([session]);
    this.logins = new Logins({ engine, options, players: this.players, takeovers, onLoaded });
    saving.onGrant = (key) => {
      void this.#grants.claim([...this.players.sessions.values()].filter(({ hold }) => hold?.key === key));
    };
  }

  /** After the room's own `onCreate`, in which it may have assigned its state. */
  async start(): Promise<void> {
    const { store, saving: settings } = this.#options;
    this.replicator.start(() => {});
    if (!this.saving.lastFailure) this.world?.spawners.start();
    await withTimeout(this.saving.saved(), 3 * settings.timeoutMs);
    if (this.saving.lastFailure) throw new Error(`The room's world could not be saved. ${this.saving.lastFailure}`);
    if (this.#stopping) return;
    this.saving.bounded = true;
    this.#race.opened();
    const upkeep = (): void => {
      void this.#grants.claim(this.players.active());
      pruneHistoryIfDue(store, settings.historyDays, () => !this.#poll).catch((error) =>
        logError("Old history could not be deleted.", error),
      );
    };
    this.#poll = setInterval(upkeep, settings.grantPollMs).unref();
    this.#options.totals?.rooms.add(this);
  }

  gauges(): Gauges {
    const { inventories, items } = this.engine.tree;
    const players = this.players.active().length;
    return { backlog: this.saving.backlog, players, inventories: inventories.size, items: items.size };
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }

  async #stop(): Promise<void> {
    clearInterval(this.#poll);
    this.#poll = undefined;
    const handled = this.players.removeAll();
    // A handler has a time limit of its own, but starts only once its cost is saved.
    const saved = withTimeout(this.saving.saved(), 3 * this.#options.saving.timeoutMs);
    await Promise.race([
      handled,
      saved.then(
        () => handled,
        () => {},
      ),
    ]);
    this.world?.piles.savePositions();
    await this.saving.stop();
    this.#options.totals?.rooms.delete(this);
  }
}

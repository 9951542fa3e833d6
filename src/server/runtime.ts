import { randomUUID } from "node:crypto";
import { CloseCode, matchMaker, type Room } from "@colyseus/core";
import { seededRandom } from "../catalog/random.ts";
import type { Outcome } from "../engine/outcome.ts";
import type { Inventory } from "../engine/records.ts";
import { Tree } from "../engine/tree.ts";
import { logError } from "../log.ts";
import { joinPoll } from "../saving/poll.ts";
import { Saving } from "../saving/saving.ts";
import { SavingEngine } from "../saving/saving-engine.ts";
import { withTimeout } from "../saving/with-timeout.ts";
import { checkPutOnly } from "../verbs/access.ts";
import { LeaseRace } from "./colyseus/lease-race.ts";
import { ModuleHost } from "./host/module-host.ts";
import type { JoinOptions } from "./join-options.ts";
import { Mailboxes } from "./mail/mailboxes.ts";
import type { CheckedOptions } from "./options.ts";
import { Logins } from "./players/logins.ts";
import { Players } from "./players/players.ts";
import { Possessions } from "./players/possessions.ts";
import { Takeovers } from "./players/takeovers.ts";
import { Replicator } from "./replication/replicator.ts";
import { AccessRules } from "./requests/access-rules.ts";
import { Pipeline } from "./requests/pipeline.ts";
import { checkRule } from "./requests/rules.ts";
import { Waits } from "./requests/waits.ts";
import { Counters } from "./stats/counters.ts";
import { type Gauges, type InventoryStats, snapshot } from "./stats/tally.ts";
import { syncAnswer } from "./sync-answer.ts";
import { Timers } from "./timers.ts";

interface Opening {
  readonly room: Room;
  readonly options: CheckedOptions;
  readonly events: SavingEngine["events"];
  readonly roomOptions: JoinOptions;
}

/** The parts of one room's plugin, wired together. It exists from before the room's `onCreate`. */
export class Runtime {
  readonly engine: SavingEngine;
  readonly counters: Counters;
  readonly saving: Saving;
  readonly players: Players;
  readonly logins: Logins;
  readonly mailboxes: Mailboxes;
  readonly replicator: Replicator;
  readonly modules: ModuleHost;
  readonly pipeline: Pipeline;
  readonly #options: CheckedOptions;
  readonly #race: LeaseRace;
  readonly #timers: Timers;
  #leavePoll: (() => void) | undefined;
  #stopping: Promise<void> | undefined;

  /** Resolves with undefined if the room is surplus: another has just taken the lease that it exists for. */
  static async open(opening: Opening): Promise<Runtime | undefined> {
    const { store, saving, modules } = opening.options;
    const race = new LeaseRace(opening.room);
    const runtime = new Runtime(opening, await withTimeout(store.openRoom(), saving.timeoutMs), race);
    try {
      await runtime.saving.start();
      await runtime.modules.setUp(modules);
      return runtime;
    } catch (error) {
      await runtime.stop();
      if (race.surplus) return undefined;
      throw error;
    }
  }

  /** `prefix` is the name that the store gave the room. */
  private constructor({ room, options, events, roomOptions }: Opening, prefix: string, race: LeaseRace) {
    const { catalog, verbs, rules, veto } = options;
    const source = { prefix, issued: 0, meetsOthers: true, seed: randomUUID(), random: seededRandom };
    const engine = new SavingEngine(new Tree(catalog, source), events);
    const counters = new Counters(options.totals);
    const forfeit = (inventory: Inventory): boolean =>
      Boolean(
        typeof options.forfeit === "function" ? syncAnswer("forfeit", options.forfeit(inventory)) : options.forfeit,
      );
    const saving = new Saving(engine, { ...options, forfeit, presence: matchMaker.presence, counters });
    const [timers, access, possessions] = [new Timers(engine), new AccessRules(engine), new Possessions(engine)];
    const players = new Players(saving, {
      onJoined(session) {
        possessions.begin(session);
        modules.fire("join", session);
      },
      onEnded(session) {
        modules.fire("leave", session);
        possessions.end(session);
      },
    });
    const replicator = new Replicator(room, engine, players);
    const saved = (): Promise<Outcome<void>> => saving.saved();
    const nextPatch: Replicator["nextPatch"] = (client) => replicator.nextPatch(client);
    const modules = new ModuleHost({
      engine,
      saving,
      players,
      access,
      replicator,
      timers,
      roomOptions,
      saved,
      store: options.store,
      timeoutMs: options.saving.timeoutMs,
      patienceMs: 3 * options.saving.timeoutMs,
      leases: saving.leases,
      raceHooks: race.hooks,
      onFatal: (why) => saving.onFatal(why),
    });
    const mailboxes = new Mailboxes({ saving, options, players, timers });
    const takeovers = new Takeovers({ options, players, saved, nextPatch: ({ client }) => nextPatch(client) });
    const waits = new Waits(engine, timers);

    engine.playerChecks.push(
      ({ opened }, changes) => (opened.size > 0 ? checkPutOnly((id) => opened.get(id), changes) : undefined),
      ...rules.map((rule) => checkRule(rule, engine)),
    );
    saving.onMail = (key) => mailboxes.check(key).then(() => saving.saved());
    saving.onFatal = (why) => {
      logError(why);
      // A room that is still being created cannot disconnect. `start` refuses it instead.
      if (saving.bounded) void room.disconnect(CloseCode.WITH_ERROR);
    };

    this.engine = engine;
    this.counters = counters;
    this.saving = saving;
    this.players = players;
    this.logins = new Logins({ engine, leases: saving.leases, options, players, takeovers, mailboxes });
    this.mailboxes = mailboxes;
    this.replicator = replicator;
    this.modules = modules;
    this.pipeline = new Pipeline({ verbs, engine, access, waits, modules, counters, veto, saving, nextPatch });
    this.#options = options;
    this.#race = race;
    this.#timers = timers;
  }

  /** After the room's own `onCreate`, in which it may have assigned its state. */
  async start(): Promise<void> {
    const { saving, modules } = this;
    this.replicator.start(() => {
      saving.due.tick();
      saving.inBackground(() => modules.tick(Date.now()));
      saving.flush();
    });
    if (!saving.lastFailure) await modules.start();
    await withTimeout(saving.saved(), 3 * this.#options.saving.timeoutMs);
    if (saving.lastFailure) throw new Error(`What the room began with could not be saved. ${saving.lastFailure}`);
    if (this.#stopping) return;
    saving.bounded = true;
    this.#race.opened();
    this.#leavePoll = joinPoll(this.#options.store, this.#options.saving, this.mailboxes);
    this.#options.totals?.rooms.add(this);
  }

  stats(): InventoryStats {
    return snapshot(this.counters.tally, this.gauges());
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
    this.#timers.stop();
    this.#leavePoll?.();
    const handled = this.players.removeAll();
    // A handler has a time limit of its own, but starts only once its cost is saved.
    const saved = withTimeout(this.saving.saved(), 3 * this.#options.saving.timeoutMs);
    await Promise.race([handled, saved.then(() => handled)]).catch(() => {});
    await withTimeout(this.modules.stop(), this.#options.saving.timeoutMs).catch((error) =>
      logError("A module took too long to stop.", error),
    );
    await this.saving.stop();
    this.replicator.stop();
    this.#options.totals?.rooms.delete(this);
  }
}

import { isRecord, type Json, quote } from "../../catalog/json.ts";
import { fieldsRefusal, findInventory } from "../../engine/arguments.ts";
import { RUN } from "../../engine/engine-verbs.ts";
import { setReservedState } from "../../engine/inventory-state.ts";
import { type Refusal, refusal, refuse } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { Transaction } from "../../engine/transaction.ts";
import { logError } from "../../log.ts";
import { LEASE_FIELD, type Lease } from "../../saving/lease.ts";
import type { CommitOptions } from "../../saving/saving-engine.ts";
import type { JoinOptions } from "../join-options.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import { createJsonMap } from "../replication/json-map.ts";
import type { Replicator } from "../replication/replicator.ts";
import { writeItemFields, writeParts, writePlace } from "../replication/write-items.ts";
import type { AccessRules } from "../requests/access-rules.ts";
import { syncAnswer } from "../sync-answer.ts";
import type { Timers } from "../timers.ts";
import type { Host, HostEvents, InventoryLabel, Module, TransactOptions } from "./module.ts";
import { type EscrowParts, ModuleEscrow } from "./module-escrow.ts";
import { checkTakesMore, type LeaseParts, ModuleLeases } from "./module-leases.ts";
import { hostShared } from "./module-shared.ts";
import { type JobParts, runJob } from "./run-job.ts";

export interface ModuleHostParts extends LeaseParts, JobParts, EscrowParts {
  readonly players: Players;
  readonly access: AccessRules;
  readonly replicator: Replicator;
  readonly timers: Timers;
  readonly roomOptions: JoinOptions;
}

const NOT_HELD = Object.freeze(refusal("locked", "The room no longer has the lease that this relies on."));

const NOWHERE = { parent: "", container: "" };

const TRANSACT_OPTIONS = ["reason", "players", "reliesOn"];

/** A misspelled `players` would skip the game's rules and the locks. */
function checkOptions(options: TransactOptions | undefined): Refusal | undefined {
  if (options === undefined) return undefined;
  const refused = fieldsRefusal(options, "The options of transact", TRANSACT_OPTIONS);
  return refused ?? (options.reliesOn && options.reliesOn.status !== "held" ? NOT_HELD : undefined);
}

type Fired = Exclude<keyof HostEvents, "changes">;

/** Sets up a room's modules, and tells them what happens. */
export class ModuleHost {
  readonly #parts: ModuleHostParts;
  readonly #apis = new Map<string, unknown>();
  readonly #listeners: { [Name in Fired]: HostEvents[Name][] } = { start: [], join: [], leave: [], tick: [], stop: [] };
  readonly #leases: ModuleLeases[] = [];
  readonly #failed = new WeakSet<object>();
  readonly #labels: Parameters<Host["label"]>[0][] = [];
  #stopped = false;

  constructor(parts: ModuleHostParts) {
    this.#parts = parts;
  }

  async setUp(modules: readonly Module[]): Promise<void> {
    for (const module of modules) this.#apis.set(module.name, await module.setup(this.#hostFor(module)));
  }

  has(name: string): boolean {
    return this.#apis.has(name);
  }

  use<Api>(name: string): Api | undefined {
    return this.#apis.get(name) as Api | undefined;
  }

  async start(): Promise<void> {
    for (const listener of this.#listeners.start) await listener();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#listeners.stop.map((listener) => this.#call("stop", listener, [])));
  }

  tick(now: number): void {
    this.#parts.timers.tick(now);
    this.fire("tick", now);
    for (const leases of this.#leases) leases.releaseUnused(now);
  }

  fire<Name extends "join" | "leave" | "tick">(name: Name, ...args: Parameters<HostEvents[Name]>): void {
    for (const listener of this.#listeners[name]) void this.#call(name, listener, args);
  }

  labelOf(inventory: Inventory): InventoryLabel {
    return Object.assign({}, ...this.#labels.map((describe) => describe(inventory)));
  }

  /** A throw would end the process or stop other modules, so it is logged, once for each listener. */
  #call(name: string, listener: (...args: never[]) => unknown, args: readonly unknown[]): Promise<unknown> | undefined {
    try {
      const result: unknown = Reflect.apply(listener, undefined, args);
      if (result instanceof Promise) return result.catch((error) => this.#report(name, listener, error));
    } catch (error) {
      this.#report(name, listener, error);
    }
    return undefined;
  }

  #report(name: string, listener: object, error: unknown): void {
    if (!this.#failed.has(listener)) logError(`A module's "${name}" listener threw. This is logged once.`, error);
    this.#failed.add(listener);
  }

  #hostFor(module: Module): Host {
    const { engine, saving, players, access, replicator, timers, roomOptions, saved } = this.#parts;
    const commitOptions = ({ reason, players, reliesOn }: TransactOptions = {}): CommitOptions => ({
      reason,
      reliesOn: reliesOn as Lease | undefined,
      players: players as readonly Session[] | undefined,
    });
    const field = `$${module.name}` as const;
    const stateOf = <State = Record<string, Json>>(inventory: string | Inventory | undefined): State | undefined => {
      const record = typeof inventory === "string" ? engine.tree.inventories.get(inventory)?.record : inventory;
      return record?.state[field] as State | undefined;
    };
    const leases = new ModuleLeases(this.#parts);
    this.#leases.push(leases);
    let replicates = false;
    return {
      roomOptions,
      reads: engine,
      timers: {
        after: (ms, callback) => timers.after(ms, callback),
        at: (name, callback) =>
          timers.at(
            (inventory) => stateOf(inventory)?.[name],
            (id, now) => (leases.of(id)?.status === "taking" ? "wait" : callback(id, now)),
          ),
      },
      leases,
      shared: hostShared(saving, players),
      escrow: new ModuleEscrow(module.name, this.#parts, () => this.#stopped),
      players: {
        acting: () => engine.acting,
        active: () => players.active(),
        get: (sessionId) => [players.sessions.get(sessionId)].find((session) => session?.joined && !session.ended),
        require: (client) => players.require(client),
      },
      on: (name, listener) => {
        if (name === "changes") engine.observe((...args) => void this.#call(name, listener, args));
        else if (Object.hasOwn(this.#listeners, name)) this.#listeners[name as Fired].push(listener as () => void);
        else throw new TypeError(`A host has no event ${quote(name)}.`);
      },
      emit(name, event) {
        // The plugin's `on` takes any other name for a typo, so it could reach nobody.
        if (module.name.includes("/") && !String(name).includes("/")) {
          throw new TypeError(
            `The name of a module's event needs a slash, as in "game/harvested", unlike ${quote(name)}.`,
          );
        }
        engine.events.queue(name, event);
        engine.events.deliver();
      },
      use: (name) => this.use(name),
      transact: (steps, options) => checkOptions(options) ?? engine.transact(steps, commitOptions(options)),
      can: (steps, options) => checkOptions(options) ?? engine.can(steps, commitOptions(options)),
      afterCommit: (tx, callback) => engine.afterCommit(tx, () => void this.#call("afterCommit", callback, [])),
      onRollback: (tx, undo) =>
        tx[RUN]("onRollback", (tree) => tree.onRollback(() => void this.#call("onRollback", undo, []))),
      step: (tx, steps, options) => Transaction.step(tx, steps, options?.reason),
      saved,
      inSlices: (job) => runJob(job, this.#parts, () => this.#stopped),
      newId: () => engine.tree.newId(),
      createInventory(tx, template, { lease, state } = {}) {
        checkTakesMore(lease);
        const { id } = tx.createInventory(engine.tree.newId(), template, { belongsTo: null, state });
        setReservedState(engine.tree, id, LEASE_FIELD, lease?.key);
        return id;
      },
      stateOf,
      setState: (tx, id, fields) =>
        tx[RUN]("setState", (tree) => {
          if (!isRecord(fields)) refuse("bad_request", `The fields to write must be an object, not ${quote(fields)}.`);
          setReservedState(tree, id, field, { ...stateOf<object>(findInventory(tree, id).record), ...fields });
        }),
      defineAccess: (rule, check) => access.define(rule, check),
      checkOpened: (check) => void access.openedChecks.push(check),
      checkChanges: (check) => void engine.playerChecks.push((...args) => syncAnswer("checkChanges", check(...args))),
      addCost: (cost) => void access.costs.push(cost),
      replicatedMap(options) {
        if (replicates) throw new Error(`The module "${module.name}" already has its replicated map.`);
        replicates = true;
        return createJsonMap(module.name, options, engine.catalog, (source) => replicator.replicate(source));
      },
      replicateSchema: (source) => replicator.replicate(source),
      writeItem(entry, item) {
        writeItemFields(engine.catalog, entry, item);
        if ("parent" in entry) writePlace(entry, item.place ?? NOWHERE);
        else writeParts(engine, entry, item.id);
      },
      setSight: (audience) => replicator.setSight(audience),
      label: (describe) => void this.#labels.push(describe),
    };
  }
}

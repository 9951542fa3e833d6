import { quote } from "../../catalog/json.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { logError } from "../../log.ts";
import type { CommitOptions, SavingEngine } from "../../saving/saving-engine.ts";
import type { JoinOptions } from "../join-options.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import { createJsonMap } from "../replication/json-map.ts";
import type { Replicator } from "../replication/replicator.ts";
import type { AccessRules } from "../requests/access-rules.ts";
import type { Timers } from "../timers.ts";
import type { Host, HostEvents, InventoryLabel, Module, TransactOptions } from "./module.ts";

export interface ModuleHostParts {
  readonly engine: SavingEngine;
  readonly players: Players;
  readonly access: AccessRules;
  readonly replicator: Replicator;
  readonly timers: Timers;
  readonly roomOptions: JoinOptions;
  saved(): Promise<Outcome<void>>;
  readonly internals: object;
}

type Fired = Exclude<keyof HostEvents, "changes">;

/** Sets up a room's modules, and tells them what happens. */
export class ModuleHost {
  readonly #parts: ModuleHostParts;
  readonly #apis = new Map<string, unknown>();
  readonly #listeners: { [Name in Fired]: HostEvents[Name][] } = { start: [], join: [], leave: [], tick: [], stop: [] };
  readonly #failed = new WeakSet<object>();
  readonly #labels: Parameters<Host["label"]>[0][] = [];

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

  start(): void {
    for (const listener of this.#listeners.start) listener();
  }

  /** These fire where a throw would end the process or stop other modules, so it is logged, once for each listener. */
  fire<Name extends Exclude<Fired, "start">>(name: Name, ...args: Parameters<HostEvents[Name]>): void {
    for (const listener of this.#listeners[name]) {
      try {
        const result: unknown = Reflect.apply(listener, undefined, args);
        if (result instanceof Promise) result.catch((error) => this.#report(name, listener, error));
      } catch (error) {
        this.#report(name, listener, error);
      }
    }
  }

  labelOf(inventory: Inventory): InventoryLabel {
    return Object.assign({}, ...this.#labels.map((describe) => describe(inventory)));
  }

  #report(name: string, listener: object, error: unknown): void {
    if (!this.#failed.has(listener)) logError(`A module's "${name}" listener threw. This is logged once.`, error);
    this.#failed.add(listener);
  }

  #hostFor(module: Module): Host {
    const { engine, players, access, replicator, timers, roomOptions, saved } = this.#parts;
    const commitOptions = ({ reason, players }: TransactOptions = {}): CommitOptions => ({
      reason,
      players: players as readonly Session[] | undefined,
    });
    let replicates = false;
    return {
      ...{ internals: this.#parts.internals },
      roomOptions,
      reads: engine,
      timers,
      players: {
        active: () => players.active(),
        get: (sessionId) => [players.sessions.get(sessionId)].find((session) => session?.joined && !session.ended),
        require: (client) => players.require(client),
      },
      on: (name, listener) => {
        if (name === "changes") engine.observe(listener as HostEvents["changes"]);
        else if (Object.hasOwn(this.#listeners, name)) this.#listeners[name as Fired].push(listener as () => void);
        else throw new TypeError(`A host has no event ${quote(name)}.`);
      },
      emit(name, event) {
        engine.events.queue(name, event);
        engine.events.deliver();
      },
      use: (name) => this.use(name),
      transact: (steps, options) => engine.transact(steps, commitOptions(options)),
      can: (steps, options) => engine.can(steps, commitOptions(options)),
      saved,
      newId: () => engine.tree.newId(),
      defineAccess: (rule, check) => access.define(rule, check),
      checkOpened: (check) => void access.openedChecks.push(check),
      checkChanges: (check) => void engine.playerChecks.push(check),
      addCost: (cost) => void access.costs.push(cost),
      replicatedMap(options) {
        if (replicates) throw new Error(`The module "${module.name}" already has its replicated map.`);
        replicates = true;
        return createJsonMap(module.name, options, engine.catalog, (source) => replicator.replicate(source));
      },
      replicateSchema: (source) => replicator.replicate(source),
      setSight: (audience) => replicator.setSight(audience),
      label: (describe) => void this.#labels.push(describe),
    };
  }
}

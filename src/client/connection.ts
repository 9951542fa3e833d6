import type { InventoryState } from "../../schema/index.ts";
import type { Fragment } from "../catalog/fragment.ts";
import type { Change } from "../engine/changes.ts";
import { type ChangeEvents, Emitter, queueChanges } from "../engine/events.ts";
import type { Outcome } from "../engine/outcome.ts";
import { CATALOG, GZIP, HELLO, type Welcome } from "../protocol/messages.ts";
import { Snapshots } from "../protocol/stable.ts";
import { type CatalogCache, defaultCatalogCache, obtainCatalog } from "./catalog-cache.ts";
import { ask, type ClientRoom } from "./client-room.ts";
import { InventoryMirror } from "./inventory-mirror.ts";
import { Outbox } from "./outbox.ts";
import { Predictor } from "./predictor.ts";
import { onPatch, onSignal, type Touched } from "./sdk-hooks.ts";
import { Surroundings } from "./surroundings.ts";

export interface ConnectOptions {
  /** Shows moves at once, and takes them back if the server refuses. Default: false. */
  readonly predict?: boolean;
  /** The game's own fragments, so that `can` runs their hooks as the server does. Default: none. */
  readonly fragments?: readonly Fragment[];
  /** Default: the latest catalog, kept in memory and in a browser's `localStorage`. */
  readonly catalogCache?: CatalogCache;
  /** Gets what a listener throws. Default: `console.error`. */
  readonly onError?: (error: unknown) => void;
}

/** What is made anew for another catalog. */
interface Current {
  readonly field: string;
  readonly hash: string;
  readonly mirror: InventoryMirror;
  readonly predictor: Predictor | undefined;
}

/** Follows one room: greets the server on each connection, and keeps the local copy of the state. */
export class Connection {
  readonly events: Emitter<ChangeEvents & { update: undefined }>;
  readonly outbox: Outbox;
  readonly surroundings = new Surroundings();
  readonly snapshots = new Snapshots();
  /** Resolves after the first greeting. */
  readonly ready: Promise<void>;
  readonly #room: ClientRoom;
  readonly #options: ConnectOptions;
  #current: Current | undefined;

  constructor(room: ClientRoom, options: ConnectOptions) {
    const { onError = console.error, predict = false } = options;
    this.#room = room;
    this.#options = options;
    this.events = new Emitter(onError);
    this.outbox = new Outbox(room, predict, () =>
      this.#announce(this.#current?.predictor?.update(this.outbox.numbered)),
    );
    onPatch(room, (touched) => this.#sync(touched));
    this.ready = new Promise((resolve, reject) => {
      const greet = (): Promise<void> =>
        this.#greet().then(resolve, (error) => {
          // After a drop there is either another greeting or a leave.
          if (!room.connection.isOpen) return;
          this.outbox.close(`The server could not be greeted: ${error.message}`);
          if (this.#current) onError(error);
          reject(error);
        });
      onSignal(room.onReconnect, () => {
        this.outbox.suspend();
        // Not at once: the SDK acknowledges the join only after this signal.
        queueMicrotask(greet);
      });
      onSignal(room.onLeave, (code: number, reason?: string) => {
        const why = `The room was left (${[code, reason].filter(Boolean).join(": ")}).`;
        this.outbox.close(why);
        reject(new Error(why));
      });
      if (room.connection.isOpen || room.reconnection.isReconnecting) void greet();
      else reject(new Error("The room has been left. Pass connectInventory a room that is joined."));
    });
  }

  get mirror(): InventoryMirror {
    return this.#current?.mirror as InventoryMirror;
  }

  async #greet(): Promise<void> {
    const welcome = await this.#fetch<Welcome>(HELLO);
    const { field, catalogHash: hash } = welcome;
    if (hash !== this.#current?.hash) {
      const { catalogCache = defaultCatalogCache, fragments, predict, onError = console.error } = this.#options;
      const catalog = await obtainCatalog(hash, () => this.#fetch(CATALOG, GZIP), catalogCache, fragments);
      const mirror = new InventoryMirror(catalog);
      const predictor = predict ? new Predictor(mirror, this.surroundings, onError) : undefined;
      this.#current = { field, hash, mirror, predictor };
    }
    this.#sync(undefined);
    this.outbox.resume({ ...welcome, catalog: this.mirror.tree.catalog });
  }

  async #fetch<T>(type: string, payload?: string): Promise<T> {
    const outcome = (await ask(this.#room, type, payload).catch((cause) => {
      throw new Error(`The room did not answer "${type}". Does it have InventoryPlugin in its plugins?`, { cause });
    })) as Outcome<T>;
    if (!outcome.ok) throw new Error(outcome.message);
    return outcome.value;
  }

  #sync(touched: readonly Touched[] | undefined): void {
    if (!this.#current) return;
    const { field, hash, mirror, predictor } = this.#current;
    const root: InventoryState | undefined = Reflect.get(Object(this.#room.state), field);
    // A restarted server may number kinds differently. The greeting fetches its catalog, and then reads everything.
    if (root?.catalog?.hash !== hash) return;
    const around = this.surroundings.sync(
      mirror.tree.catalog,
      root,
      this.#room.sessionId,
      touched && new Set(touched.map(({ ref }) => ref)),
    );
    const sync = (): readonly Change[] | undefined => mirror.sync(root, touched);
    const changes = predictor
      ? predictor.update(this.outbox.numbered, mirror.isConcerned(root, touched) ? sync : undefined)
      : sync();
    if (changes || around) this.#announce(changes ?? []);
  }

  /** Without `changes`, only what is pending has changed. */
  #announce(changes: readonly Change[] | undefined): void {
    if (changes) this.snapshots.invalidate((parent) => this.mirror.tree.node(parent) !== undefined);
    queueChanges(this.events, changes ?? []);
    this.events.queue("update", undefined);
    this.events.deliver();
  }
}

import type { InventoryState } from "../../schema/index.ts";
import type { Fragment } from "../catalog/fragment.ts";
import { type ChangeEvents, Emitter, queueChanges } from "../engine/events.ts";
import type { Outcome } from "../engine/outcome.ts";
import { noteTouched, type Touched } from "../protocol/map-watch.ts";
import { CATALOG, HELLO, type Welcome } from "../protocol/messages.ts";
import { builtInParts } from "./built-in-modules.ts";
import { type CatalogCache, defaultCatalogCache, obtainCatalog } from "./catalog-cache.ts";
import type { ClientPart } from "./client-part.ts";
import { ask, type ClientRoom } from "./client-room.ts";
import { DEFAULT_SILENCE_MS, Heartbeat } from "./heartbeat.ts";
import { InventoryMirror } from "./inventory-mirror.ts";
import { InventoryReader, type Update } from "./inventory-reader.ts";
import { ModuleStates } from "./module-states.ts";
import { Outbox } from "./outbox.ts";
import { Predictor } from "./predictor.ts";
import { ReadCache } from "./read-cache.ts";
import { onPatch, onSignal } from "./sdk-hooks.ts";
import { Surroundings } from "./surroundings.ts";

export interface ConnectOptions {
  /** Shows moves at once, and takes them back if the server refuses. Default: false. */
  readonly predict?: boolean;
  /** The game's own fragments, so that `can` runs their hooks as the server does. Default: none. */
  readonly fragments?: readonly Fragment[];
  /** Default: the latest catalog, kept in memory and in a browser's `localStorage`. */
  readonly catalogCache?: CatalogCache;
  /** How long the server may answer nothing, not even a ping, before the client is "silent". Default: 6000. */
  readonly silenceMs?: number;
  /** Gets what a listener throws. Default: `console.error`. */
  readonly onError?: (error: unknown) => void;
}

export type ConnectionStatus = "connected" | "silent" | "reconnecting" | "closed";

/** What is made anew for another catalog. */
interface Current {
  readonly field: string;
  readonly hash: string;
  readonly reader: InventoryReader;
  readonly mirror: InventoryMirror;
  readonly cache: ReadCache;
  readonly predictor: Predictor | undefined;
}

/** Follows one room: greets the server on each connection, and keeps the local copy of the state. */
export class Connection {
  readonly events: Emitter<ChangeEvents & { update: undefined }>;
  readonly outbox: Outbox;
  readonly surroundings = new Surroundings();
  readonly moduleStates = new ModuleStates();
  readonly modules = builtInParts();
  readonly parts: readonly ClientPart[] = Object.values(this.modules);
  /** Resolves after the first greeting. */
  readonly ready: Promise<void>;
  readonly room: ClientRoom;
  status: ConnectionStatus = "reconnecting";
  readonly #heartbeat: Heartbeat;
  readonly #options: ConnectOptions;
  #current: Current | undefined;
  #serverAheadMs = 0;

  constructor(room: ClientRoom, options: ConnectOptions) {
    const { onError = console.error } = options;
    this.room = room;
    this.#options = options;
    this.events = new Emitter(onError);
    this.outbox = new Outbox(room, () => {
      this.#edit(undefined);
      this.#announce();
    });
    onPatch(room, (touched) => this.#sync(touched));
    this.#heartbeat = new Heartbeat(room, options.silenceMs ?? DEFAULT_SILENCE_MS, (silent) => {
      if (this.status !== "reconnecting") this.#setStatus(silent ? "silent" : "connected");
    });
    this.ready = new Promise((resolve, reject) => {
      const greet = (): Promise<void> =>
        this.#greet().then(resolve, (error) => {
          // After a drop there is either another greeting or a leave.
          if (!room.connection.isOpen) return;
          this.#close(`The server could not be greeted: ${error.message}`);
          if (this.#current) onError(error);
          reject(error);
        });
      onSignal(room.onDrop, () => this.#setStatus("reconnecting"));
      onSignal(room.onReconnect, () => {
        this.outbox.suspend();
        // Not at once: the SDK acknowledges the join only after this signal.
        queueMicrotask(greet);
      });
      onSignal(room.onLeave, (code: number, reason?: string) => {
        const why = `The room was left (${[code, reason].filter(Boolean).join(": ")}).`;
        this.#close(why);
        reject(new Error(why));
      });
      if (room.connection.isOpen || room.reconnection.isReconnecting) void greet();
      else reject(new Error("The room has been left. Pass connectInventory a room that is joined."));
    });
  }

  get mirror(): InventoryMirror {
    return this.#current?.mirror as InventoryMirror;
  }

  get cache(): ReadCache {
    return this.#current?.cache as ReadCache;
  }

  get predicts(): boolean {
    return this.#current?.predictor !== undefined;
  }

  async #greet(): Promise<void> {
    const welcome = await this.#fetch<Welcome>(HELLO);
    const { field, catalogHash: hash, now } = welcome;
    if (now === undefined)
      throw new Error(
        "The server runs colyseus-inventory 0.1.0, which this client cannot use. Upgrade the server first.",
      );
    this.#serverAheadMs = now - Date.now();
    if (hash !== this.#current?.hash) {
      const { catalogCache = defaultCatalogCache, fragments, predict, onError = console.error } = this.#options;
      const catalog = await obtainCatalog(hash, (form) => this.#fetch(CATALOG, form), catalogCache, fragments);
      const mirror = new InventoryMirror(catalog);
      const { surroundings } = this;
      mirror.tree.clock = () => Date.now() + this.#serverAheadMs;
      mirror.tree.inboxOf = ({ id }) => (id === surroundings.inventory ? surroundings.inbox : undefined);
      const predictor = predict ? new Predictor(mirror, this.surroundings, onError) : undefined;
      this.#current = {
        field,
        hash,
        reader: new InventoryReader(),
        mirror,
        cache: new ReadCache(mirror.tree),
        predictor,
      };
    }
    this.#sync(undefined);
    this.outbox.resume({ ...welcome, catalog: this.mirror.tree.catalog });
    // The line may have dropped while the catalog was being unpacked.
    if (!this.room.connection.isOpen) return;
    this.#heartbeat.greeted(welcome.reconnects === true);
    this.#setStatus("connected");
  }

  #close(why: string): void {
    this.#setStatus("closed");
    this.outbox.close(why);
  }

  #setStatus(status: ConnectionStatus): void {
    if (this.status === status || this.status === "closed") return;
    this.status = status;
    this.#announce();
  }

  async #fetch<T>(type: string, payload?: string): Promise<T> {
    const outcome = (await ask(this.room, type, payload).catch((cause) => {
      throw new Error(`The room did not answer "${type}". Does it have InventoryPlugin in its plugins?`, { cause });
    })) as Outcome<T>;
    if (!outcome.ok) throw new Error(outcome.message);
    return outcome.value;
  }

  #sync(touched: readonly Touched[] | undefined): void {
    if (!this.#current) return;
    if (touched) noteTouched(touched);
    const { field, hash, reader, mirror } = this.#current;
    const root: InventoryState | undefined = Reflect.get(Object(this.room.state), field);
    // A restarted server may number kinds differently. The greeting fetches its catalog, and then reads everything.
    if (root?.catalog?.hash !== hash) return;
    const patch = { catalog: mirror.tree.catalog, root, sessionId: this.room.sessionId, full: !touched };
    const around = [this.surroundings, this.moduleStates, ...this.parts].map((part) => part.sync?.(patch));
    if (this.#edit(reader.read(patch)) || around.includes(true)) this.#announce();
  }

  /** Brings the mirror up to date with a patch and with what is pending. Returns whether any read has changed. */
  #edit(update: Update | undefined): boolean {
    if (!this.#current) return false;
    const { mirror, cache, predictor } = this.#current;
    const steps = predictor
      ? () => predictor.update(this.outbox.guesses, update)
      : update && (() => mirror.put(update));
    const edit = steps && mirror.edit(steps, update?.locks);
    if (!edit) return false;
    cache.invalidate(edit.before);
    for (const part of this.parts) part.edited?.(mirror.tree, edit.before);
    queueChanges(this.events, edit.changes);
    return true;
  }

  #announce(): void {
    this.events.queue("update", undefined);
    this.events.deliver();
  }
}

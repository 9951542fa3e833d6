import type { TemplateId } from "../../catalog/names.ts";
import { unknownName } from "../../catalog/unknown-name.ts";
import { assertFields, fieldsRefusal } from "../../engine/arguments.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { forwardInbox, returnDisplaced } from "../../saving/displaced.ts";
import type { Lease } from "../../saving/lease.ts";
import type { Leases } from "../../saving/leases.ts";
import { REASON } from "../../saving/restore.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Client } from "../../verbs/player.ts";
import type { OwnerId } from "../join-options.ts";
import { keyFor, leaseRequestFor } from "./player-lease.ts";
import { NEWER_LOGIN, type Session } from "./session.ts";

export interface ExtraName {
  /** Tells it from the owner's others, such as `"stash"`. */
  readonly name: string;
  /** Default: the player's own owner id. An account's id here gives all its characters one stash. */
  readonly owner?: OwnerId;
}

export interface ExtraInventory extends ExtraName {
  readonly template: TemplateId;
}

export interface InventoryTakenEvent {
  readonly client: Client;
  /** The id that it had, and how it was loaded. */
  readonly inventory: string;
  readonly name: string;
  readonly owner: OwnerId | undefined;
}

const FIELDS = ["name", "template", "owner"];

/** One load, for all the players of the room who asked for it. */
interface Load {
  readonly users: Set<Session>;
  readonly outcome: Promise<Outcome<Lease>>;
  lease?: Lease;
}

const UNLOADED = Object.freeze(refusal("aborted", "The inventory was unloaded while it was loading."));

/** Players' saved inventories besides their main ones. Each stays until its last user lets go, or another room asks. */
export class ExtraInventories {
  readonly #engine: SavingEngine;
  readonly #leases: Leases;
  readonly #loads = new Map<string, Load>();

  constructor(engine: SavingEngine, leases: Leases) {
    this.#engine = engine;
    this.#leases = leases;
  }

  async load(session: Session, options: ExtraInventory): Promise<Outcome<Inventory>> {
    const refused = fieldsRefusal(options, "The options of loadInventory", FIELDS);
    if (refused) return refused;
    const [{ name, template, owner = session.owner }, { catalog }] = [options, this.#engine];
    if (!catalog.template(template)?.source)
      return refusal("not_found", unknownName(catalog, "inventory template", template));
    const key = keyFor(session, owner, name ?? "");
    if (session.ended) return session.ended;
    const known = this.#loads.get(key);
    const isLive = known && known.users.size > 0 && (known.lease?.status ?? "held") === "held";
    const load = isLive ? known : this.#start(session, key, { name, template, owner });
    load.users.add(session);
    session.extra.set(key, load.outcome);
    const outcome = await load.outcome;
    if (session.ended) return session.ended;
    if (!outcome.ok) return outcome;
    if (!load.users.has(session) && session.extra.get(key) !== load.outcome) return UNLOADED;
    const lease = outcome.value;
    if (lease.status !== "held") return NEWER_LOGIN;
    if (keyFor(session, owner, undefined) === keyFor(session, session.owner, undefined)) {
      session.setUnavailable(key, lease.unavailable);
      this.#settleWithOwner(session, lease);
    }
    const inventory = this.#engine.inventoryOf(lease.main ?? "");
    return inventory ? { ok: true, value: inventory } : NEWER_LOGIN;
  }

  /** Resolves when it has left the room, or at once if another player still uses it. */
  unload(session: Session, options: ExtraName): Promise<void> {
    assertFields(options, "The options of unloadInventory", FIELDS);
    const { name, owner = session.owner } = options;
    return this.#leave(session, keyFor(session, owner, name ?? ""));
  }

  unloadAll(session: Session): void {
    for (const key of session.extra.keys()) void this.#leave(session, key);
  }

  async #leave(session: Session, key: string): Promise<void> {
    const load = this.#loads.get(key);
    session.extra.delete(key);
    if (!load?.users.delete(session)) return;
    session.close(load.lease?.main ?? "");
    session.setUnavailable(key, []);
    if (load.users.size > 0) return;
    this.#loads.delete(key);
    const outcome = load.lease ? ({ ok: true, value: load.lease } as const) : await load.outcome;
    if (outcome.ok) await this.#leases.release(outcome.value);
  }

  #start(first: Session, key: string, { name, template, owner }: ExtraInventory): Load {
    const users = new Set([first]);
    const onTaken = (): void => {
      if (this.#loads.get(key) === load) this.#loads.delete(key);
      const { events } = this.#engine;
      for (const session of users) {
        session.setUnavailable(key, []);
        const inventory = load.lease?.main;
        if (inventory && !session.ended)
          events.queue("inventoryTaken", { client: session.client, inventory, name, owner });
      }
      users.clear();
      events.deliver();
    };
    // The handlers that its users paid for may still need it.
    const onAsked = (): undefined => {
      const lease = this.#leases.get(key);
      const letGo = (): void => {
        if (lease?.status !== "held") return;
        void this.#leases.release(lease);
        onTaken();
      };
      let busy = users.size + 1;
      const done = (): void => void (--busy === 0 && letGo());
      for (const session of [...users]) void session.afterHandlers(done);
      done();
    };
    const request = leaseRequestFor(this.#leases, first, users, { owner, name, template, onAsked, onTaken });
    const outcome = this.#leases.acquire(request).then((taken) => {
      if (taken.ok) load.lease = taken.value;
      else if (this.#loads.get(key) === load) this.#loads.delete(key);
      return taken;
    });
    const load: Load = { users, outcome };
    this.#loads.set(key, load);
    return load;
  }

  /** An owner has one inbox to look in: it gets what waits in their stash's, and gives back what fits the stash again. */
  #settleWithOwner(session: Session, lease: Lease): void {
    const { tree } = this.#engine;
    const [own, stash, inbox] = [session.inbox, lease.main, lease.inbox].map((id) => tree.inventories.get(id ?? ""));
    if (!own || !stash || !inbox) return;
    // If this is refused or undone, the items wait where they are for the next load.
    this.#engine.transact(() => {
      tree.reason = REASON;
      returnDisplaced(tree, own, stash);
      forwardInbox(tree, inbox, own);
    });
  }
}

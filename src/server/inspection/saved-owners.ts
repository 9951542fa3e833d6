// What the inspector shows of an owner and does to them through the store, whether they are in a room or not.
import { isPlainName } from "../../engine/arguments.ts";
import type { Outcome } from "../../engine/outcome.ts";
import { keyOf, ownerOf, parseKey } from "../../saving/keys.ts";
import type { Step } from "../../saving/mail/steps.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import { DEAD_HOLDER } from "../../stores/store.ts";
import { SavedInventories, type SavedInventoriesOptions } from "../outside/saved-inventories.ts";
import type { Contents, ContentsQuery, Edit, EditResult } from "./calls.ts";
import {
  type ArrivedParcel,
  arrivedParcels,
  findEdit,
  type Holdings,
  readHoldings,
  type StoreAccess,
  storeAccess,
} from "./holdings.ts";
import { reportContents } from "./inventory-report.ts";

const MAX_PARCELS = 50;
/** How many keys a search reads. An owner may have many. */
const SEARCHED_KEYS = 200;

export interface OwnerQuery extends ContentsQuery {
  /** An extra inventory's. */
  readonly name?: string;
  /** The id of that inventory or of its inbox. Default: the former. */
  readonly inventory?: string;
}

interface SavedInbox {
  readonly id: string;
  readonly items: number;
  readonly parcels: readonly ArrivedParcel[];
}

export interface OwnerReport {
  readonly holdings: Holdings;
  /** Whether a room has the inventory, which may then be ahead of what is saved. */
  readonly inRoom: boolean;
  /** Missing if nothing is saved under the name. */
  readonly saved?: {
    readonly main: string;
    readonly inbox: SavedInbox;
    readonly contents: Contents;
  };
}

export class SavedOwners {
  readonly #saved: SavedInventories;
  readonly #options: SavedInventoriesOptions;
  readonly #access: StoreAccess;
  /** When each edit began that this process is still at. The store may not have it yet. */
  readonly #running = new Map<string, number>();

  constructor(options: SavedInventoriesOptions) {
    this.#saved = new SavedInventories(options);
    this.#options = options;
    this.#access = storeAccess(options);
  }

  /** Some of the owners whose ids start with this text, and go on. */
  async startingWith(text: string): Promise<string[]> {
    const prefix = keyOf("player", text);
    const keys = await this.#timed(this.#access.store.keys(prefix, SEARCHED_KEYS));
    const owners = new Set(keys.map(ownerOf).filter((key) => key !== prefix && key.startsWith(prefix)));
    return [...owners].flatMap((key) => parseKey(key)?.name ?? []);
  }

  async report(owner: string, { name, inventory, ...query }: OwnerQuery): Promise<OwnerReport> {
    // Mail first: what arrives in between then shows twice, and not as lost.
    const holdings = await readHoldings(this.#access, owner, MAX_PARCELS);
    const copy = await this.#timed(this.#saved.read({ owner, name }));
    const { holder } = await this.#timed(this.#access.store.findHold(keyOf("player", owner, name)));
    const [main] = copy?.inventories ?? [];
    const inRoom = holder !== null && holder !== DEAD_HOLDER;
    if (!copy || main === undefined) return { holdings, inRoom };
    const [{ id, unavailable }, parcels] = [copy.inbox, arrivedParcels(copy)];
    const contents = reportContents(copy, inventory === id ? id : main, query, unavailable);
    return { holdings, inRoom, saved: { main, inbox: { id, items: copy.itemCount(id), parcels }, contents } };
  }

  /** The store keeps each id's outcome, so an id acts once, whichever processes get it. Never rejects. */
  async edit(owner: string, name: string | undefined, id: string, edit: Edit): Promise<Outcome<unknown, string>> {
    const { quantity, reason } = edit;
    const step: Step =
      edit.verb === "give"
        ? {
            verb: "add",
            kind: edit.kind,
            to: edit.to,
            quantity,
            ...(edit.state !== undefined && { state: edit.state }),
          }
        : { verb: "remove", item: edit.item, quantity, inside: edit.inside };
    this.#running.set(id, Date.now());
    return this.#saved
      .perform(owner, [step], { key: editKey(id), name, reason })
      .finally(() => this.#running.delete(id));
  }

  async editResult(owner: string, id: string): Promise<EditResult | undefined> {
    const since = this.#running.get(id);
    const found = isPlainName(editKey(id)) ? await findEdit(this.#access, owner, editKey(id)) : undefined;
    if (!found) return since === undefined ? undefined : { at: since };
    const { at, outcome, steps } = found;
    return {
      at,
      outcome: outcome?.ok ? { ok: true, value: steps.map((step) => this.#describe(step)).join(" ") } : outcome,
    };
  }

  #describe(step: Step): string {
    if (step.verb === "add" && step.kind !== undefined)
      return `Gave ${step.quantity} × ${this.#options.catalog.definition(step.kind)?.name ?? step.kind}.`;
    return step.verb === "remove" ? `Removed ${step.quantity} of item ${step.item}.` : "Done.";
  }

  #timed<T>(call: Promise<T>): Promise<T> {
    return withTimeout(call, this.#access.saving.timeoutMs);
  }
}

const editKey = (id: string): string => `inspector-${id}`;

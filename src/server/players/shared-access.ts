import { quote } from "../../catalog/json.ts";
import { checkFields } from "../../engine/arguments.ts";
import { type Outcome, RefusalSignal, refuse } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import type { Opened } from "../../protocol/records.ts";
import { isSharedKey } from "../../saving/keys.ts";
import { leaseKeyOf } from "../../saving/lease.ts";
import type { Saving } from "../../saving/saving.ts";
import { type SharedName, sharedKeyOf } from "../../saving/shared/with-shared.ts";
import { ACCESSES } from "../../verbs/access.ts";
import type { Session } from "./session.ts";

export interface OpenSharedOptions extends SharedName {
  /** What this player may do with it. Default: "read". */
  readonly access?: Opened["access"];
}

/** Keeps each shared inventory in the room for as long as a player sees it. */
export class SharedAccess {
  readonly #saving: Saving;
  /** How each session lets go of those that it sees, by id. */
  readonly #retained = new WeakMap<Session, Map<string, () => void>>();

  constructor(saving: Saving) {
    this.#saving = saving;
  }

  async open(session: Session, options: OpenSharedOptions): Promise<Outcome<Inventory>> {
    const { engine, shared } = this.#saving;
    let release: (() => void) | undefined;
    try {
      checkFields(options, "The options of openShared", ["name", "template", "access"]);
      const { access = "read", ...name } = options;
      if (!ACCESSES.includes(access)) refuse("bad_request", `access is one of ${ACCESSES.map(quote).join(", ")}.`);
      const key = sharedKeyOf(engine.catalog, name);
      release = shared.retain(key, name.template);
      const loaded = session.ended ?? (await shared.open(key));
      if (session.ended) return session.ended;
      if (!loaded.ok) return loaded;
      session.open(loaded.value, { access });
      return { ok: true, value: engine.inventoryOf(loaded.value) as Inventory };
    } catch (error) {
      if (error instanceof RefusalSignal) return error.refusal;
      throw error;
    } finally {
      release?.();
    }
  }

  /** Call it when a player has been shown an inventory, or has it no longer. */
  follow(session: Session, inventoryId: string): void {
    const { engine, shared } = this.#saving;
    const retained = this.#retained.get(session);
    if (!session.opened.has(inventoryId)) {
      const release = retained?.get(inventoryId);
      retained?.delete(inventoryId);
      // Later, as it may unload, and this may be in the middle of a commit.
      if (release) queueMicrotask(release);
      return;
    }
    const inventory = engine.inventoryOf(inventoryId);
    const key = leaseKeyOf(inventory);
    if (!inventory || !isSharedKey(key) || retained?.has(inventoryId)) return;
    this.#retained.set(session, (retained ?? new Map()).set(inventoryId, shared.retain(key, inventory.template)));
    void shared.open(key);
  }
}

import type { Position } from "../../catalog/definitions.ts";
import type { JsonFields } from "../../catalog/json.ts";
import { quote } from "../../catalog/json.ts";
import type { TemplateId } from "../../catalog/names.ts";
import { refuse } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Host } from "../../server/host/module.ts";
import type { WorldActor } from "./records.ts";
import type { Entities } from "./space/entities.ts";
import type { ActorData } from "./world-data.ts";
import type { WorldState } from "./world-state.ts";

const DEFAULT_MAX_ACTORS = 10_000;

/** Bots and NPCs. An actor is an inventory with a position, as a chest is, whose gear is seen as a player's is. */
export class Actors {
  readonly #host: Host;
  readonly #worldState: WorldState;
  readonly #entities: Entities;
  readonly #max: number;
  /** How many more there are than the index knows, by the open transaction's doing. */
  #uncommitted = 0;

  constructor(host: Host, worldState: WorldState, entities: Entities, max = DEFAULT_MAX_ACTORS) {
    this.#host = host;
    this.#worldState = worldState;
    this.#entities = entities;
    this.#max = max;
    worldState.watch(() => {
      this.#uncommitted = 0;
    });
  }

  /** Unlike the index, it knows what the open transaction has made and removed. */
  find(id: string): WorldActor | undefined {
    return (
      this.#describe(this.#entities.byActor.get(id)?.inventory) ??
      this.#describe(this.#worldState.findUncommitted("actor", id))
    );
  }

  all(): WorldActor[] {
    const committed = [...this.#entities.byActor.values()].map(({ inventory }) => inventory);
    return [...committed, ...this.#worldState.uncommitted()].flatMap((inventory) => this.#describe(inventory) ?? []);
  }

  /** `state` is the game's. */
  create(tx: Transaction, template: TemplateId, actor: ActorData, position: Position, state?: JsonFields): WorldActor {
    if (this.find(actor.id)) refuse("already_seeded", `The world has an actor ${quote(actor.id)}.`);
    if (this.#entities.byActor.size + this.#uncommitted >= this.#max)
      refuse("too_many_items", `The world may have ${this.#max} actors. Remove some, or raise world.maxActors.`);
    this.#count(tx, 1);
    const inventory = this.#worldState.create(tx, template, { position, actor }, { state, unsaved: !actor.saved });
    return this.#describe(inventory) as WorldActor;
  }

  remove(tx: Transaction, { inventory }: WorldActor): void {
    tx.deleteInventory(inventory);
    this.#count(tx, -1);
  }

  #count(tx: Transaction, added: number): void {
    this.#uncommitted += added;
    this.#host.onRollback(tx, () => {
      this.#uncommitted -= added;
    });
  }

  #describe(inventory = ""): WorldActor | undefined {
    const stored = this.#worldState.stored(inventory);
    const { actor, position } = (stored && this.#entities.byInventory.get(inventory)) ?? stored ?? {};
    if (!actor || !position) return undefined;
    const { template } = this.#host.reads.inventoryOf(inventory) as Inventory;
    return Object.freeze({ id: actor.id, template, position, inventory });
  }
}

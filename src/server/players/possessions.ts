import { isDeepStrictEqual } from "node:util";
import type { Client } from "@colyseus/core";
import type { Bonuses, ItemState } from "../../catalog/definitions.ts";
import { NO_BONUSES } from "../../catalog/derive.ts";
import { type Fragment, settingsOf } from "../../catalog/fragment.ts";
import { BUILT_IN_FRAGMENTS } from "../../catalog/fragments/built-in.ts";
import type { Change } from "../../engine/changes.ts";
import type { Node } from "../../engine/nodes.ts";
import type { Item, Place } from "../../engine/records.ts";
import { gameFieldsOf, NO_STATE } from "../../engine/state.ts";
import { logError } from "../../log.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Session } from "./session.ts";

export interface PossessionEvent {
  readonly client: Client;
  readonly item: Item;
  /** The change's reason, or `"join"` or `"leave"`. */
  readonly reason: string;
}

export interface PossessionEvents {
  /** An item came into a player's inventory, at any depth. */
  gained: PossessionEvent;
  lost: PossessionEvent;
  /** The sum of what a player's worn items and item in hand give has changed. */
  bonuses: { readonly client: Client; readonly before: Bonuses; readonly after: Bonuses };
  /** A player has another item in hand, or none. */
  wielded: { readonly client: Client; readonly before: Item | undefined; readonly after: Item | undefined };
  /** The game's fields of the state of a player's inventory have changed. */
  inventoryState: { readonly client: Client; readonly before: ItemState; readonly after: ItemState };
}

interface Told {
  readonly session: Session;
  bonuses: Bonuses;
  hand: Item | undefined;
  state: ItemState;
}

/**
 * Tells the game what each player has. It starts from nothing when their join completes and returns to nothing when
 * they go, so a game that makes an entity on each event and destroys it on the opposite one leaves none behind.
 */
export class Possessions {
  readonly #engine: SavingEngine;
  /** By inventory id. */
  readonly #told = new Map<string, Told>();
  /** The kinds whose bonuses a game's own hook may derive from their contents. */
  readonly #derivingKinds = new Set<string>();

  constructor(engine: SavingEngine) {
    this.#engine = engine;
    for (const fragment of engine.catalog.fragments.filter(readsContentsForBonuses)) {
      for (const item of engine.catalog.items)
        if (settingsOf(item, fragment) !== undefined) this.#derivingKinds.add(item.kind);
    }
    engine.observe((changes) => this.#follow(changes));
  }

  begin(session: Session): void {
    const told: Told = { session, bonuses: NO_BONUSES, hand: undefined, state: NO_STATE };
    this.#told.set(session.inventory, told);
    this.#tellAll(session, "gained", "join");
    this.#tellGear(told, session.inventory);
    this.#tellState(told, session.inventory);
    this.#engine.events.deliver();
  }

  end(session: Session): void {
    const told = this.#told.get(session.inventory);
    if (told?.session !== session) return;
    this.#told.delete(session.inventory);
    this.#tellState(told, "");
    this.#tellGear(told, "");
    this.#tellAll(session, "lost", "leave");
    this.#engine.events.deliver();
  }

  #tellAll({ client, inventory }: Session, name: "gained" | "lost", reason: string): void {
    const engine = this.#engine;
    if (!engine.events.hasListeners(name)) return;
    for (const item of engine.items(inventory)) engine.events.queue(name, { client, item, reason });
  }

  #follow(changes: readonly Change[]): void {
    const regeared = new Set<Told>();
    let lastTold: string | undefined;
    for (const change of changes) {
      const to = change.type === "removed" ? undefined : this.#told.get(change.inventory);
      const from =
        change.type === "added" ? undefined : this.#told.get("from" in change ? change.from : change.inventory);
      for (const told of [from, to]) if (told && this.#touchesGear(change, told)) regeared.add(told);
      if (change.type === "inventory") {
        if (to) this.#tellState(to, change.inventory);
        continue;
      }
      const { item, reason } = change;
      // One that changes kind is lost as the old one and gained as the new, once, even if it moves too.
      const was = "before" in change && change.before.kind !== item.kind ? change.before : item;
      if ((from === to && was === item) || lastTold === item.id) continue;
      lastTold = item.id;
      if (from) this.#engine.events.queue("lost", { client: from.session.client, item: was, reason });
      if (to) this.#engine.events.queue("gained", { client: to.session.client, item, reason });
    }
    for (const told of regeared) this.#tellGear(told, told.session.inventory);
  }

  #touchesGear(change: Change, { hand }: Told): boolean {
    if (change.type === "inventory" || change.item.id === hand?.id) return true;
    return this.#mayGiveAt(change.item.place) || (change.type === "moved" && this.#mayGiveAt(change.before.place));
  }

  /** Whether what lies at a place is worn, is a part, or is inside an item whose bonuses follow from its contents. */
  #mayGiveAt({ parent, container, slot }: Place): boolean {
    if (typeof slot === "string") return true;
    const bag = this.#engine.tree.items.get(parent);
    if (bag?.containers.some(({ definition }) => definition.attachment && definition.name === container)) return true;
    for (let holder: Node | undefined = bag; holder?.traits; holder = holder.home?.holder) {
      if (this.#derivingKinds.has(holder.record.kind)) return true;
    }
    return false;
  }

  #tellGear(told: Told, inventory: string): void {
    const engine = this.#engine;
    const { client } = told.session;
    const [bonuses, hand] = [
      this.#bonusesOf(inventory) ?? told.bonuses,
      engine.item(engine.inventoryOf(inventory)?.hand ?? ""),
    ];
    if (hand?.id !== told.hand?.id || hand?.kind !== told.hand?.kind)
      engine.events.queue("wielded", { client, before: told.hand, after: hand });
    if (JSON.stringify(bonuses) !== JSON.stringify(told.bonuses)) {
      engine.events.queue("bonuses", { client, before: told.bonuses, after: bonuses });
    }
    [told.bonuses, told.hand] = [bonuses, hand];
  }

  #tellState(told: Told, inventory: string): void {
    const { events } = this.#engine;
    const [was, state] = [told.state, this.#engine.inventoryOf(inventory)?.state ?? NO_STATE];
    told.state = state;
    if (state === was || !events.hasListeners("inventoryState")) return;
    const [before, after] = [gameFieldsOf(was), gameFieldsOf(state)];
    if (!isDeepStrictEqual(before, after))
      events.queue("inventoryState", { client: told.session.client, before, after });
  }

  /** The game's fragments work these out. A fault in one must not keep the item's owner from joining. */
  #bonusesOf(inventory: string): Bonuses | undefined {
    try {
      return this.#engine.bonuses(inventory);
    } catch (error) {
      return void logError("A fragment's `bonuses` hook threw.", error);
    }
  }
}

/** The built-in ones read only what is attached. */
function readsContentsForBonuses(fragment: Fragment): boolean {
  return Boolean(fragment.contents?.bonuses ?? fragment.jointBonuses) && !BUILT_IN_FRAGMENTS.includes(fragment);
}

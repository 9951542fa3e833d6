import type { Position } from "../catalog/definitions.ts";
import type { Json } from "../catalog/json.ts";
import type { RecipeCheck } from "../engine/crafting/plan.ts";
import type { Outcome } from "../engine/outcome.ts";
import { Reads } from "../engine/reads.ts";
import type { ContainerPlace, Item, PartialPlace } from "../engine/records.ts";
import type { MoveOptions } from "../engine/verbs/move.ts";
import type { SplitOptions } from "../engine/verbs/split.ts";
import type { ActionInfo, InventoryRequest } from "./messages.ts";
import { type TradeState, TradeVerbs } from "./trade-verbs.ts";

/** An item in a player's hand, as everyone sees it. */
export type HeldItem = Omit<Item, "place">;

/** An item that lies at a position. It keeps its id when it is picked up and dropped. */
export interface WorldItem extends Omit<Item, "place"> {
  readonly position: Position;
  /** The session id of the player who is hauling it. */
  readonly hauledBy?: string;
}

export interface Chest {
  readonly id: string;
  readonly template: string;
  readonly position: Position;
}

/** Something of a player's that stays in the store, contents and all, until the catalog can make it again. */
export interface UnavailableItem {
  readonly id: string;
  readonly kind: string;
  readonly quantity: number;
}

/** Where a player's items wait when they cannot be placed. */
export interface Inbox {
  /** An inventory that can only be taken from: claim with `move` or `moveAll`. */
  readonly id: string;
  readonly items: readonly Item[];
  readonly unavailable: readonly UnavailableItem[];
}

/** An inventory that the player sees besides their own. */
export interface OpenedInventory {
  readonly id: string;
  /** What `open` resolved with, to use in places: `id`, or for a bag on the ground the bag's. */
  readonly parent: string;
  /** With "take" the player can only take things out, and with "read" only look. */
  readonly access: "full" | "take" | "read";
  /** The id of the chest, or of the bag on the ground, that the player opened. */
  readonly chest?: string;
  readonly bag?: string;
}

export interface RecipeStatus extends RecipeCheck {
  /** False if the recipe has a station that the player does not have open. */
  readonly atStation: boolean;
  /** Nothing is missing, the station included. The outputs may still not fit. */
  readonly ready: boolean;
}

export interface PickUpOptions {
  /** Default: anywhere in the player's inventory. */
  readonly to?: PartialPlace;
  /** Default: as much of the stack as fits. */
  readonly quantity?: number;
}

/** What a player can do, from a client or from the server. Every verb passes the same gate. */
export abstract class PlayerVerbs extends Reads {
  /** The id of the player's own inventory. */
  abstract readonly id: string;

  readonly trade: TradeVerbs = new TradeVerbs(
    () => this.tradeState(),
    (request) => this.request(request),
  );

  abstract inbox(): Inbox;

  /** The chests and bags that the player has open, and the inventories that the server shows them. */
  abstract opened(): readonly OpenedInventory[];

  protected abstract tradeState(): TradeState;

  protected abstract request<T>(request: InventoryRequest): Promise<Outcome<T>>;

  /** Moves, rotates or equips. Resolves with the items that arrived or were topped up. */
  move(itemId: string, to: PartialPlace, options?: MoveOptions): Promise<Outcome<Item[]>> {
    return this.request({
      ...options,
      verb: "move",
      item: itemId,
      to,
      from: options?.from ?? this.item(itemId)?.place,
    });
  }

  /** Makes a second stack, and resolves with it. */
  split(itemId: string, options: SplitOptions): Promise<Outcome<Item>> {
    return this.request({ ...options, verb: "split", item: itemId });
  }

  swap(firstId: string, secondId: string): Promise<Outcome<void>> {
    return this.request({ verb: "swap", first: firstId, second: secondId });
  }

  /** Takes all that fits. Resolves with the items left. */
  moveAll(from: ContainerPlace, to: ContainerPlace): Promise<Outcome<Item[]>> {
    return this.request({ verb: "moveAll", from, to });
  }

  sort(area: ContainerPlace): Promise<Outcome<void>> {
    return this.request({ verb: "sort", place: area });
  }

  /** All or nothing. Resolves with the items made or topped up. */
  craft(recipeId: string, place: ContainerPlace = { parent: this.id }): Promise<Outcome<Item[]>> {
    return this.request({ verb: "craft", recipe: recipeId, place });
  }

  /** Every recipe, and whether the player can craft it now. */
  recipes(place: ContainerPlace = { parent: this.id }): readonly RecipeStatus[] {
    const stations = new Set(this.opened().map(({ id }) => this.inventoryOf(id)?.template));
    return this.checkRecipes(place).map(({ recipe, missing }) => {
      const atStation = recipe.station === undefined || stations.has(recipe.station);
      return Object.freeze({ recipe, missing, atStation, ready: atStation && missing.length === 0 });
    });
  }

  /** Opens a chest, or a bag on the ground, within reach. Resolves with the id to use as a `parent`. */
  open(id: string): Promise<Outcome<string>> {
    return this.request({ verb: "open", id });
  }

  /** Closes a chest or a bag, by its own id or its inventory's, or an inventory that the server showed. */
  close(id: string): Promise<Outcome<void>> {
    return this.request({ verb: "close", id });
  }

  /** Takes a world item within reach. Resolves with the items that arrived or were topped up. */
  pickUp(worldItemId: string, options?: PickUpOptions): Promise<Outcome<Item[]>> {
    return this.request({ ...options, verb: "pickUp", item: worldItemId });
  }

  /** Puts an item on the ground at the player's position, with its contents. */
  drop(itemId: string, options?: MoveOptions): Promise<Outcome<WorldItem>> {
    return this.request({ ...options, verb: "drop", item: itemId, from: options?.from ?? this.item(itemId)?.place });
  }

  /** Takes a world item in the hands, without taking it in. It follows the player until `putDown`. */
  haul(worldItemId: string): Promise<Outcome<void>> {
    return this.request({ verb: "haul", item: worldItemId });
  }

  putDown(): Promise<Outcome<void>> {
    return this.request({ verb: "putDown" });
  }

  /** Destroys an item with its contents, or part of a stack. */
  discard(itemId: string, options?: { readonly quantity?: number }): Promise<Outcome<void>> {
    return this.request({ ...options, verb: "discard", item: itemId });
  }

  fold(itemId: string, folded: boolean): Promise<Outcome<Item>> {
    return this.request({ verb: "fold", item: itemId, folded });
  }

  /** Waits, spends a use, and runs the effect. Resolves with what the effect returned. */
  use(itemId: string): Promise<Outcome<Json | undefined>> {
    return this.request({ verb: "use", item: itemId });
  }

  /** Makes the item's kind known to the player. */
  examine(itemId: string): Promise<Outcome<void>> {
    return this.request({ verb: "examine", item: itemId });
  }

  /** The actions that an item has for this player now, for a menu. */
  actions(itemId: string): Promise<Outcome<ActionInfo[]>> {
    return this.request({ verb: "actions", item: itemId });
  }

  /** Runs an action by its id, the game's own or a built-in one. */
  act(itemId: string, actionId: string, params?: Record<string, Json>): Promise<Outcome<unknown>> {
    return this.request({ verb: "act", item: itemId, action: actionId, params });
  }

  /** Aborts the action that the player is waiting on, if there is one. */
  cancel(): Promise<Outcome<void>> {
    return this.request({ verb: "cancel" });
  }

  /** Takes a carriable item of the player's in hand, or with null empties the hand. */
  wield(itemId: string | null): Promise<Outcome<void>> {
    return this.request({ verb: "wield", item: itemId });
  }

  /** Points a quick slot, counted from 1, at an item of the player's, or with null at nothing. */
  assignQuickSlot(slot: number, itemId: string | null): Promise<Outcome<void>> {
    return this.request({ verb: "assignQuickSlot", slot, item: itemId });
  }
}

/** A frozen copy without a `z` of 0, so that server and client report a position alike. */
export function toPosition({ x, y, z }: Position): Position {
  return Object.freeze(z ? { x: x || 0, y: y || 0, z } : { x: x || 0, y: y || 0 });
}

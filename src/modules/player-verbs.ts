import type { Json, JsonFields } from "../catalog/json.ts";
import type { RecipeId } from "../catalog/names.ts";
import type { Outcome } from "../engine/outcome.ts";
import { Reads } from "../engine/reads.ts";
import type { ContainerPlace, Item, TargetPlace } from "../engine/records.ts";
import { refuseSurplusArguments, resolveExcept } from "../engine/surplus-arguments.ts";
import type { CraftOptions } from "../engine/verbs/craft.ts";
import type { EquipOptions } from "../engine/verbs/equip.ts";
import type { MoveOptions } from "../engine/verbs/move.ts";
import type { SplitOptions } from "../engine/verbs/split.ts";
import type { Inbox, OpenedInventory } from "../protocol/records.ts";
import type { InputOf, OutcomeOf, Request, Verb } from "../verbs/define-verb.ts";
import { sendWithOptions } from "../verbs/with-options.ts";
import type { ActionInfo } from "./actions/action.ts";
import { type RecipeStatus, stationsOf, toRecipeStatus } from "./crafting/recipe-status.ts";
import { type MarketTerms, MarketVerbs } from "./market/market-verbs.ts";
import type { Shop } from "./shops/records.ts";
import { ShopVerbs } from "./shops/shop-verbs.ts";
import { type TradeState, TradeVerbs } from "./trade/trade-verbs.ts";
import type { WorldItem } from "./world/records.ts";

export interface PickUpOptions {
  /** Default: anywhere in the player's inventory. */
  readonly to?: TargetPlace;
  /** Default: as much of the stack as fits. */
  readonly quantity?: number;
}

/** What a player can do, from a client or from the server. The named methods are shorthand for `perform`. */
export abstract class PlayerVerbs extends Reads {
  /** The id of the player's own inventory. */
  abstract readonly id: string;

  readonly trade: TradeVerbs = new TradeVerbs(
    () => this.tradeState(),
    (request) => this.request(request),
  );

  readonly market: MarketVerbs = new MarketVerbs(
    () => this.marketTerms(),
    (request) => this.request(request),
  );

  readonly shops: ShopVerbs = new ShopVerbs(
    () => this.openedShops(),
    this,
    (request) => this.request(request),
  );

  abstract inbox(): Inbox;

  /** The chests and bags that the player has open, and the inventories that the server shows them. */
  abstract opened(): readonly OpenedInventory[];

  protected abstract openedShops(): readonly Shop[];

  protected abstract tradeState(): TradeState;

  protected abstract marketTerms(): MarketTerms | undefined;

  /** With a `verb`, a client can predict it. */
  protected abstract request<T>(request: Request & Record<string, unknown>, verb?: Verb): Promise<Outcome<T>>;

  /**
   * Asks for any verb, built in or the game's own. To keep a verb's code out of a client, pass its name and import
   * only its type: `perform<typeof sacrifice>("game/sacrifice", { item })`.
   */
  perform<V extends Verb>(
    verb: V | V["name"],
    ...[input]: object extends InputOf<V> ? [input?: InputOf<V>] : [input: InputOf<V>]
  ): Promise<OutcomeOf<V>> {
    const [name, known] = typeof verb === "string" ? [verb, undefined] : [verb?.name, verb];
    return sendWithOptions((request) => this.request(request, known), { verb: name }, input) as Promise<OutcomeOf<V>>;
  }

  /** Moves, rotates or equips. Resolves with the items that arrived or were topped up. */
  move(itemId: string, to: TargetPlace, options?: Omit<MoveOptions, "reason">): Promise<Outcome<Item[]>> {
    return this.#ask(
      {
        verb: "move",
        item: itemId,
        to,
        from: options?.from ?? this.item(itemId)?.place,
      },
      options,
    );
  }

  /** Wears an item, and puts away what is in its slot or blocks it. Resolves with the worn item. */
  equip(itemId: string, options?: Omit<EquipOptions, "reason">): Promise<Outcome<Item>> {
    return this.#ask({ verb: "equip", item: itemId, from: options?.from ?? this.item(itemId)?.place }, options);
  }

  /** Makes a second stack, and resolves with it. */
  split(itemId: string, options: Omit<SplitOptions, "reason">): Promise<Outcome<Item>> {
    return this.#ask({ verb: "split", item: itemId }, options);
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
  craft(
    recipeId: RecipeId,
    place: ContainerPlace = { parent: this.id },
    options?: Pick<CraftOptions, "times" | "using">,
  ): Promise<Outcome<Item[]>> {
    return this.#ask({ verb: "craft", recipe: recipeId, place }, options);
  }

  /** Every recipe, and whether the player can craft it now. */
  recipes(place: ContainerPlace = { parent: this.id }): readonly RecipeStatus[] {
    const stations = stationsOf(this, this.opened());
    return this.checkRecipes(place).map((check) => toRecipeStatus(check, stations));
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
    return this.#ask({ verb: "pickUp", item: worldItemId }, options);
  }

  /** Puts an item on the ground at the player's position, with its contents. */
  drop(itemId: string, options?: Omit<MoveOptions, "reason">): Promise<Outcome<WorldItem>> {
    return this.#ask({ verb: "drop", item: itemId, from: options?.from ?? this.item(itemId)?.place }, options);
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
    return this.#ask({ verb: "discard", item: itemId }, options);
  }

  /** Sends items of the player's to the inbox of whoever the game knows as `to`. Resolves with the parcel's id. */
  send(itemIds: readonly string[], to: string, options?: { readonly note?: string }): Promise<Outcome<string>> {
    return this.#ask({ verb: "send", items: itemIds, to }, options);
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
  act(itemId: string, actionId: string, params?: JsonFields): Promise<Outcome<unknown>> {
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

  #ask<T>(request: Request & Record<string, unknown>, options: unknown): Promise<Outcome<T>> {
    return sendWithOptions<T>((whole) => this.request(whole), request, options);
  }
}

refuseSurplusArguments(PlayerVerbs, {
  answer: resolveExcept("recipes"),
  lengths: { perform: 2, craft: 3, recipes: 1 },
});

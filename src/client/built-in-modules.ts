// The one file of the client's core that knows the built-in modules: their parts, and the reads that those answer.

import type { Json } from "../catalog/json.ts";
import { assertReadPlace } from "../engine/arguments.ts";
import type { RecipeCheck } from "../engine/crafting/plan.ts";
import type { ContainerPlace } from "../engine/records.ts";
import { refuseSurplusArguments } from "../engine/surplus-arguments.ts";
import type { Tree } from "../engine/tree.ts";
import { CraftingClient } from "../modules/crafting/client.ts";
import { type RecipeStatus, stationsOf } from "../modules/crafting/recipe-status.ts";
import type { MarketTerms } from "../modules/market/market-verbs.ts";
import { PlayerVerbs } from "../modules/player-verbs.ts";
import { shopsIn } from "../modules/shops/client.ts";
import type { Shop } from "../modules/shops/records.ts";
import { TradeClient } from "../modules/trade/client.ts";
import type { TradeState } from "../modules/trade/trade-verbs.ts";
import { WorldClient } from "../modules/world/client.ts";
import type { Actor, Chest, WorldItem } from "../modules/world/records.ts";
import type { Parcel } from "../protocol/records.ts";
import { EMPTY, keepList } from "../protocol/stable.ts";

export type { InventoryRequest } from "../modules/built-in-verbs.ts";

/** By the module's name. Actions keep nothing on a client. */
export function builtInParts(): { world: WorldClient; trade: TradeClient; crafting: CraftingClient } {
  return { world: new WorldClient(), trade: new TradeClient(), crafting: new CraftingClient() };
}

export type BuiltInParts = ReturnType<typeof builtInParts>;

export abstract class ModuleReads extends PlayerVerbs {
  readonly #tree: () => Tree;
  readonly #parts: BuiltInParts;

  constructor(tree: () => Tree, parts: BuiltInParts) {
    super(tree);
    this.#tree = tree;
    this.#parts = parts;
  }

  /** Those within sight. */
  worldItems(): readonly WorldItem[] {
    return this.#parts.world.items.rows;
  }

  /** Those within sight. */
  chests(): readonly Chest[] {
    return this.#parts.world.chests.rows;
  }

  /** Those within sight. */
  actors(): readonly Actor[] {
    return this.#parts.world.actors.rows;
  }

  actor(id: string): Actor | undefined {
    return this.#parts.world.actors.get(id);
  }

  worldItem(id: string): WorldItem | undefined {
    return this.#parts.world.items.get(id);
  }

  chest(id: string): Chest | undefined {
    return this.#parts.world.chests.get(id);
  }

  override checkRecipes(place: ContainerPlace): readonly RecipeCheck[] {
    assertReadPlace(place);
    return this.#parts.crafting.at(this.#tree(), place)?.checks ?? keepList(undefined, super.checkRecipes(place));
  }

  override recipes(place: ContainerPlace = { parent: this.id }): readonly RecipeStatus[] {
    assertReadPlace(place);
    const kept = this.#parts.crafting.at(this.#tree(), place);
    return kept?.statuses(stationsOf(this, this.opened())) ?? keepList(undefined, super.recipes(place));
  }

  abstract moduleState(module: string): Readonly<Record<string, Json>>;

  protected parcels(): readonly Parcel[] {
    return (Object.values(this.moduleState("parcels"))[0] as readonly Parcel[] | undefined) ?? EMPTY;
  }

  protected marketTerms(): MarketTerms | undefined {
    return this.moduleState("market").terms as MarketTerms | undefined;
  }

  protected openedShops(): readonly Shop[] {
    return shopsIn(this.moduleState("shops"));
  }

  protected tradeState(): TradeState {
    return this.#parts.trade.state;
  }
}

refuseSurplusArguments(ModuleReads, { lengths: { recipes: 1 } });

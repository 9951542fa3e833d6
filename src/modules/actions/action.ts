import type { ItemDefinition } from "../../catalog/definitions.ts";
import type { Json } from "../../catalog/json.ts";
import type { Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Client } from "../../verbs/player.ts";

/** An action as a menu shows it. */
export interface ActionInfo {
  readonly id: string;
  readonly label: string;
  readonly icon?: string;
  /** How long the player waits before the action's steps, with a progress bar. Default: no time. */
  readonly durationMs?: number;
}

export interface ActionContext {
  readonly client: Client;
  /** The id of the player's inventory. The item may be in another that they have open. */
  readonly inventory: string;
  /** As it was before anything was spent. */
  readonly item: Item;
  readonly definition: ItemDefinition;
  /** For an effect, the definition's `effectParams`. For an action, whatever the client sent: check it. */
  readonly params: Readonly<Record<string, Json>>;
}

export interface WaitContext extends ActionContext {
  /** Fires if the waiting is aborted. */
  readonly signal: AbortSignal;
}

/** What an action does, in the order in which it happens. Each step is optional. */
export interface ActionSteps {
  /** Decides, while the item and the bags around it are locked against players. `false` refuses with `vetoed`. */
  wait?(context: WaitContext): Promise<unknown>;
  /** How long `wait` may take, and `handler` too. Default: 30,000. */
  readonly timeoutMs?: number;
  /** Spends or changes items. It is also tried as a dry run before any waiting, so it must do nothing else. */
  transact?(tx: Transaction, context: ActionContext): void;
  /** The effect on the game, once the transaction is saved. What it returns, as JSON, is the outcome's value. */
  handler?(context: ActionContext): unknown;
}

export interface Action extends ActionInfo, ActionSteps {
  /** Whether an item has this action. Default: every item. */
  predicate?(context: ActionContext): boolean;
}

/** What using a consumable does: a handler, or steps, whose `transact` is one transaction with the spending of the use. */
export type Effect = NonNullable<ActionSteps["handler"]> | ActionSteps;

export interface ActionOptions {
  /** The game's own actions on items. Default: none. */
  readonly actions?: readonly Action[];
  /** A handler for each `effect` that the catalog's consumables name. */
  readonly effects?: Readonly<Record<string, Effect>>;
}

export interface ActionEvents {
  /** A player has used a consumable, and its cost is saved. `item` is as it was before. */
  used: { readonly client: Client; readonly item: Item };
}

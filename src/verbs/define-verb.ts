import type { ZodType } from "zod";
import type { Zod } from "../catalog/fragment.ts";
import type { Change } from "../engine/changes.ts";
import type { Outcome, Refusal, RefusalCode } from "../engine/outcome.ts";
import type { InventoryReads } from "../engine/reads.ts";
import type { Transaction } from "../engine/transaction.ts";
import type { OpenedInventory } from "../protocol/records.ts";
import type { Need } from "./access.ts";
import type { Fields } from "./fields.ts";
import type { Client, Player } from "./player.ts";

/** On the wire: a verb's name, beside the fields of its input. */
export interface Request {
  readonly verb: string;
}

/** A client that predicts a verb has only `tx`, `inventory` and `refuse`. */
export interface VerbContext<Code extends string = never> {
  /** The id of the player's own inventory. */
  readonly inventory: string;
  readonly client: Client;
  readonly player: Player;
  /** Of the whole room. */
  readonly reads: InventoryReads;
  /** Ends the request with a refusal, and undoes its transaction. */
  refuse(code: RefusalCode | Code, message: string): never;
  /** What a module's `setup` returned. Refuses with `not_accepted` if the room does not have that module. */
  use<Api>(module: string): Api;
  /** The refusal, if the player lacks this access to an item or an inventory. */
  check(id: string, need: Need): Refusal | undefined;
  /** Whether the player has the access that another request would need. */
  allows(request: Request): boolean;
}

export interface RunContext<Code extends string = never> extends VerbContext<Code> {
  readonly tx: Transaction & { refuse(code: Code, message: string): never };
}

/** What a client knows when it asks for a verb. */
export interface ClientContext {
  /** The id of the player's own inventory. */
  readonly inventory: string;
  readonly sessionId: string;
  readonly reads: InventoryReads & { opened(): readonly OpenedInventory[] };
  /** What some steps would change. Nothing, if they are refused. */
  changesOf(steps: (tx: Transaction) => unknown): readonly Change[];
}

/** What a verb does, in the order in which it happens. Each step is optional. */
export interface Steps<Input, Value, Code extends string = never> {
  /** How long the player waits. Meanwhile the items that the request names are locked, and it can be cancelled. */
  readonly durationMs?: number;
  /** Decides after that, with the same locks. `false` refuses with `vetoed`. `signal` fires if it is aborted. */
  wait?(context: VerbContext<Code> & { readonly signal: AbortSignal }, input: Input): Promise<unknown>;
  /** How long `wait` may take, and `after` too. Default: 30,000. */
  readonly timeoutMs?: number;
  /**
   * One transaction. What it returns, as JSON, is the outcome's value. It is also tried as a dry run before any
   * waiting, so it must do nothing else.
   */
  run?(context: RunContext<Code>, input: Input): Value;
  /** The effect on the game, once that is saved. Unless it returns undefined, its result is the outcome's value. */
  after?(context: VerbContext, input: Input): Value | undefined | undefined | Promise<Value | undefined | undefined>;
  /** The `reason` of its changes. Default: the verb's name. */
  readonly reason?: string;
}

/** Something that a player can ask for. `Input` is what a caller passes, and `Parsed` what the steps get. */
export interface Verb<
  Name extends string = string,
  Input = object,
  Parsed = object,
  Value = unknown,
  Code extends string = string,
> extends Steps<Parsed, Value, Code> {
  /** A game's own has a slash, as in `"game/sacrifice"`. */
  readonly name: Name;
  /** An object's format. `z` is zod, passed in so that a client need not bundle it. Default: no fields. */
  input?(z: Zod, f: Fields): ZodType<Parsed, Input>;
  /** The refusal codes of its own. */
  readonly codes?: readonly Code[];
  /** Lets a client with `predict` show the result of `run` at once. Default: false. */
  readonly predict?: boolean;
  /** The ids for which a client's `isPending` holds until the outcome. Default: those that the request names. */
  actsOn?(context: ClientContext, input: Parsed): readonly (string | null | undefined)[];
  /** Refuses unless the player has the access that the fields cannot declare. It runs before the game's veto. */
  authorize?(context: VerbContext<NoInfer<Code>>, input: Parsed): void;
  /** How many items it goes through, besides the contents of the items that it names and of the places that it takes from. */
  cost?(context: VerbContext, input: Parsed): number;
  /** Another request that this one stands for, and that takes its place before the veto. */
  alias?(context: VerbContext, input: Parsed): Request | undefined;
  /** For steps that depend on the request. They replace the verb's own. */
  plan?(context: VerbContext<NoInfer<Code>>, input: Parsed): Steps<Parsed, Value, NoInfer<Code>>;
  /** In place of steps, for a module's verb that is no single transaction. It must wait for what it needs saved. */
  handle?(context: VerbContext<NoInfer<Code>>, input: Parsed): Outcome<Value> | Promise<Outcome<Value>>;
  /** It only asks a question, so the game's veto does not see it. Default: false. */
  readonly query?: boolean;
}

/** All that a client needs of a verb that it does not predict, so that the rest stays out of its bundle. */
export type ClientSideOf<V extends Verb, Name extends V["name"] = V["name"]> = Pick<
  Extract<V, { name: Name }>,
  "name" | "actsOn"
>;

export type InputOf<V> = V extends Verb<string, infer Input, infer _Parsed, infer _Value, infer _Code> ? Input : never;

export type OutcomeOf<V> =
  V extends Verb<string, infer _Input, infer _Parsed, infer Value, infer Code> ? Outcome<Value, Code> : never;

/** A verb's request, as a veto and `pending()` see it. */
export type RequestOf<V> =
  V extends Verb<infer Name, infer _Input, infer Parsed, infer _Value, infer _Code> ? { verb: Name } & Parsed : never;

/**
 * Defines something that a player can ask for. Given to the plugin's `verbs`, it is parsed, checked, limited, vetoed,
 * saved and delivered at most once like any built-in verb.
 *
 *     const sacrifice = defineVerb({
 *       name: "game/sacrifice",
 *       input: (z, f) => z.strictObject({ item: f.item("take") }),
 *       run: ({ tx }, { item }) => tx.remove(item),
 *     });
 *     await inventory.perform(sacrifice, { item });
 */
export function defineVerb<
  const Name extends string,
  Input extends object = object,
  Parsed extends object = object,
  Value = void,
  const Code extends string = never,
>(verb: Verb<Name, Input, Parsed, Value, Code>): Verb<Name, Input, Parsed, Value, Code> {
  return verb;
}

// The steps of an edit from outside: the server's verbs, written as JSON.

import type { ItemTree, Selector } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import type { Kind, RecipeId, SlotName } from "../../catalog/names.ts";
import type { WithReason } from "../../engine/arguments.ts";
import { checkFields } from "../../engine/arguments.ts";
import { refuse } from "../../engine/outcome.ts";
import type { CellOrSlot, ContainerPlace, PartialPlace, SlotCount } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { AddOptions, AddTreesOptions } from "../../engine/verbs/add.ts";
import type { CraftOptions } from "../../engine/verbs/craft.ts";
import type { SendOptions } from "../../engine/verbs/send.ts";
import type { StatePatch } from "../../engine/verbs/set-state.ts";
import type { TransformOptions } from "../../engine/verbs/transform.ts";

/** A place whose `parent` may be left out too. */
type To = CellOrSlot<Partial<PartialPlace>>;
type Area = Partial<ContainerPlace>;

interface Patch {
  readonly state: StatePatch;
  /** Fields to delete, as undefined in `state` does. */
  readonly unset?: readonly string[];
}

function patchOf({ state, unset = [] }: Patch): StatePatch {
  if (!Array.isArray(unset)) refuse("bad_request", "unset must be a list of fields.");
  return unset.length > 0 ? { ...state, ...Object.fromEntries(unset.map((field) => [field, undefined])) } : state;
}

interface StepFields {
  add:
    | ({ kind: Kind; items?: undefined; to?: To } & AddOptions)
    | ({ items: ItemTree | readonly ItemTree[]; kind?: undefined; quantity?: undefined; to?: To } & AddTreesOptions);
  /** With `inside`, it is `stale` unless the item holds that many others, at any depth. */
  remove: { item: string; quantity?: number; keepContents?: boolean; inside?: number };
  spend: Selector & { quantity?: number; from?: Area };
  craft: { recipe: RecipeId; place?: Area } & CraftOptions;
  move: { item: string; to?: To; quantity?: number; from?: PartialPlace };
  equip: { item: string; slot?: SlotName; on?: Area };
  split: { item: string; quantity: number; to?: To };
  swap: { first: string; second: string };
  moveAll: { from?: Area; to?: Area };
  sort: { area?: Area };
  clear: { area?: Area };
  send: { items: readonly string[]; owner: string | number } & SendOptions;
  setState: { item: string } & Patch;
  setInventoryState: { inventory?: string } & Patch;
  setMaxWeight: { inventory?: string; grams: number | null };
  setSlots: { area?: Area; slots: SlotCount };
  transform: { item: string; kind: Kind } & Partial<Patch> & Pick<TransformOptions, "seed">;
  fold: { item: string; folded: boolean };
  consume: { item: string };
  damage: { item: string; amount: number };
  repair: { item: string; amount?: number };
}

/** A verb of the server's, or one of the game's own with the fields of its input. */
export type Step =
  | { [Verb in keyof StepFields]: Readonly<{ verb: Verb } & StepFields[Verb] & WithReason> }[keyof StepFields]
  | { readonly verb: `${string}/${string}`; readonly [field: string]: unknown };

/** Fills in the `parent` that a place leaves out. */
type At = <Place extends object>(place?: Place) => Place & { parent: string };

interface StepVerb<Fields> {
  /** Those that it takes itself. Without this list, the rest go to the verb as options, and it checks them. */
  readonly fields?: readonly (keyof Fields)[];
  run(tx: Transaction, fields: Fields, at: At, why: WithReason): unknown;
}

const VERBS: { readonly [Verb in keyof StepFields]: StepVerb<StepFields[Verb]> } = {
  add: {
    run(tx, { items, to, ...rest }, at) {
      if (items !== undefined) return tx.add(items, at(to), rest);
      const { kind, ...options } = rest as { kind: Kind };
      return tx.add(kind, at(to), options);
    },
  },
  remove: {
    run(tx, { item, inside, ...options }) {
      const count = tx.itemCount(item);
      tx.remove(item, options);
      if (inside === undefined || inside === count) return;
      refuse("stale", `The number of items inside ${quote(item)} is ${count}, not ${quote(inside)}.`);
    },
  },
  spend: {
    run: (tx, { kind, filter, state, from, ...options }, at) =>
      tx.spend({ kind, filter, state } as Selector, at(from), options),
  },
  craft: { run: (tx, { recipe, place, ...options }, at) => tx.craft(recipe, at(place), options) },
  move: { run: (tx, { item, to, ...options }, at) => tx.move(item, at(to), options) },
  equip: { run: (tx, { item, on, ...options }, at) => tx.equip(item, { ...options, on: at(on) }) },
  split: { run: (tx, { item, to, ...options }, at) => tx.split(item, { ...options, to: to && at(to) }) },
  swap: { fields: ["first", "second"], run: (tx, { first, second }, _, why) => tx.swap(first, second, why) },
  moveAll: { fields: ["from", "to"], run: (tx, { from, to }, at, why) => tx.moveAll(at(from), at(to), why) },
  sort: { fields: ["area"], run: (tx, { area }, at, why) => tx.sort(at(area), why) },
  clear: { fields: ["area"], run: (tx, { area }, at, why) => tx.clear(at(area), why) },
  send: { run: (tx, { items, owner, ...options }) => tx.send(items, owner, options) },
  setState: {
    fields: ["item", "state", "unset"],
    run: (tx, step, _, why) => tx.setState(step.item, patchOf(step), why),
  },
  setInventoryState: {
    fields: ["inventory", "state", "unset"],
    run: (tx, step, at, why) => void tx.setInventoryState(step.inventory ?? at().parent, patchOf(step), why),
  },
  setMaxWeight: {
    fields: ["inventory", "grams"],
    run: (tx, { inventory, grams }, at, why) => tx.setMaxWeight(inventory ?? at().parent, grams, why),
  },
  setSlots: { fields: ["area", "slots"], run: (tx, { area, slots }, at, why) => tx.setSlots(at(area), slots, why) },
  transform: {
    fields: ["item", "kind", "state", "unset", "seed"],
    run: (tx, { item, kind, state = {}, unset, seed }, _, why) =>
      tx.transform(item, kind, { state: patchOf({ state, unset }), seed, ...why }),
  },
  fold: { fields: ["item", "folded"], run: (tx, { item, folded }, _, why) => tx.fold(item, folded, why) },
  consume: { fields: ["item"], run: (tx, { item }, _, why) => tx.consume(item, why) },
  damage: { fields: ["item", "amount"], run: (tx, { item, amount }, _, why) => tx.damage(item, amount, why) },
  repair: { fields: ["item", "amount"], run: (tx, { item, amount }, _, why) => tx.repair(item, amount, why) },
};

export function isGameVerb(verb: string): boolean {
  return verb.includes("/");
}

export function checkVerb(verb: unknown): void {
  if (typeof verb === "string" && (isGameVerb(verb) || Object.hasOwn(VERBS, verb))) return;
  refuse(
    "bad_request",
    `A step's verb is one of ${Object.keys(VERBS).join(", ")}, or a game's own, not ${quote(verb)}.`,
  );
}

/** Runs a step that is not a game's own. `home` is the id of the inventory that places default to. */
export function runStep(tx: Transaction, { verb, ...given }: Step, home: string): unknown {
  checkVerb(verb);
  const { fields, run } = VERBS[verb as keyof StepFields] as StepVerb<Record<string, unknown>>;
  if (fields) checkFields(given, `The step ${verb}`, [...fields, "reason"]);
  const at: At = (place = {} as never) => {
    checkFields(place, "A place", ["parent", "container", "x", "y", "rot", "slot"]);
    return { parent: home, ...place };
  };
  return run(tx, given, at, { reason: (given as WithReason).reason });
}

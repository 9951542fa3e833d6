import { INBOX, MAIN } from "../../catalog/built-in-templates.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemTree, LootContext } from "../../catalog/definitions.ts";
import { seededRandom } from "../../catalog/random.ts";
import { checkFields, checkReason, findDefinition } from "../../engine/arguments.ts";
import { createState } from "../../engine/fragment-state.ts";
import { atPath, checkLootContext, checkTrees, placeOf } from "../../engine/item-trees.ts";
import { refuse, refuseIf } from "../../engine/outcome.ts";
import { checkState } from "../../engine/state.ts";
import { runTransaction } from "../../engine/transaction.ts";
import { Tree } from "../../engine/tree.ts";
import { encodeName, keyOf } from "../../saving/keys.ts";
import { type GrantedItem, toMessageRow } from "../../saving/mail/messages.ts";
import { toStoredState } from "../../saving/stored-state.ts";
import type { GrantRow } from "../../stores/store.ts";
import type { OwnerId } from "../join-options.ts";

/** The earlier name of `ItemTree`. */
export type GrantItem = ItemTree;

export interface GrantOptions {
  /** Names this grant, such as an order's id. An owner gets each key once, ever. */
  readonly key: string;
  /** The extra inventory that it is for, such as `"stash"`. It waits until a room loads that. Default: the main one. */
  readonly name?: string;
  /** What the conditions of affixes are tested on, for items with no `context` of their own. Default: an empty one. */
  readonly context?: LootContext;
  /** For history. Default: `"grant"`. */
  readonly reason?: string;
}

const MAX_STACKS = 1000;

/** Throws a refusal, or a `TypeError` for a bad name. */
export function toGrantRow(
  catalog: Catalog,
  owner: OwnerId,
  items: readonly ItemTree[],
  options: GrantOptions,
): GrantRow {
  checkFields(options, "The options of grant", ["key", "name", "context", "reason"]);
  const { key, name, reason = "grant" } = options;
  checkReason(reason);
  checkLootContext(options.context);
  if (!Array.isArray(items) || items.length === 0) refuse("bad_request", "A grant needs a list of items.");
  checkTrees(items, "items", MAX_STACKS);
  let stacks = 0;
  const toStack = ({ kind, quantity = 1, state: given }: ItemTree): GrantedItem => {
    const [definition, state] = [findDefinition({ catalog }, kind), checkState(given)];
    // A trial, so that a bad state is refused now. The item is rolled when it is made.
    const { maxStack } = catalog.derive({ kind, state: createState(catalog, definition, state, seededRandom) });
    stacks += Math.ceil(quantity / maxStack);
    if (stacks > MAX_STACKS) refuse("too_many_items", `A grant has at most ${MAX_STACKS} stacks.`);
    return { kind, version: definition.version, quantity, state: toStoredState(catalog, state, kind) };
  };
  const toStored = (list: readonly ItemTree[], path: string, context?: LootContext): GrantedItem[] =>
    list.map((item, index) => ({
      ...atPath(`${path}[${index}]`, () => toStack(item)),
      place: placeOf(item),
      context: item.context ?? context,
      contents: item.contents?.length
        ? toStored(item.contents, `${path}[${index}].contents`, item.context ?? context)
        : undefined,
    }));
  const stored = toStored(items, "items", options.context);
  if (stored.some(({ contents }) => contents)) checkContentsFit(catalog, items);
  const target = name === undefined ? undefined : keyOf("player", owner, name);
  return toMessageRow(keyOf("player", owner), encodeName("A grant's key", key), { reason, items: stored, target });
}

function checkContentsFit(catalog: Catalog, items: readonly ItemTree[]): void {
  const tree = new Tree(catalog, { prefix: "~", issued: 0, seed: 0, random: seededRandom });
  const unplaced = items.map(({ kind, quantity, state, contents, context }) => ({
    kind,
    quantity,
    state,
    contents,
    context,
  }));
  const { outcome } = runTransaction(tree, (tx) =>
    tx.add(unplaced, { parent: tx.createInventory("trial", INBOX).id, container: MAIN }),
  );
  refuseIf(outcome.ok ? undefined : outcome);
}

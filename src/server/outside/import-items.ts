import { MAIN } from "../../catalog/built-in-templates.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { SECRETS_FIELD } from "../../catalog/public-state.ts";
import { findDefinition, findItem, isExact } from "../../engine/arguments.ts";
import { assemble } from "../../engine/contents/refit.ts";
import { tryOut } from "../../engine/contents/trial.ts";
import { checkTrees, makeTrees, TREE_FIELDS } from "../../engine/item-trees.ts";
import { type ItemNode, type Node, rootOf } from "../../engine/nodes.ts";
import { type Refusal, RefusalSignal, refuse } from "../../engine/outcome.ts";
import { spotsFor } from "../../engine/placement/exact.ts";
import { place } from "../../engine/placement/place.ts";
import { toPlaceable } from "../../engine/placement/placeable.ts";
import { TOO_MANY_ITEMS } from "../../engine/placement/rules.ts";
import { type Item, type PartialPlace, placeAt, type Spot } from "../../engine/records.ts";
import { copyState, stateFromText, stateToText } from "../../engine/state.ts";
import type { Traits } from "../../engine/traits.ts";
import type { Tree } from "../../engine/tree.ts";
import { add, checkHasContainers } from "../../engine/verbs/add.ts";
import { homeFor } from "../../saving/restore-items.ts";
import { toStoredState } from "../../saving/stored-state.ts";
import { completeTraits, upgrade } from "../../saving/upgrade.ts";
import type { ItemRow } from "../../stores/store.ts";
import { makeOrSpill } from "../make-or-spill.ts";
import type { ExportedItem } from "./owner-data.ts";

/** Units that went to an inbox, with their contents. `path` is as in `items[2].contents[0]`, and the rest says why. */
export interface Misfit extends Pick<Refusal, "code" | "message"> {
  readonly path: string;
  readonly kind: string;
  readonly quantity: number;
}

/** An import, as far as it is built. */
export interface Draft {
  readonly tree: Tree;
  readonly versions: ReadonlyMap<string, number>;
  /** Of the items that the catalog cannot make, and their contents. */
  readonly rows: ItemRow[];
  readonly misfits: Misfit[];
}

/** Where an item goes once it has its contents. */
interface Claim {
  readonly to: PartialPlace;
  readonly path: string;
  /** It lay there when it was exported. */
  readonly isSaved: boolean;
  /** The index in the draft's `rows` from which they are of its contents. */
  readonly firstRow: number;
}

type StoredStack = Pick<ItemRow, "kind" | "version" | "quantity" | "state">;

const FIELDS = [...TREE_FIELDS, "version", "serverOnly"];
/** An inventory and its inbox. */
const MAX_ITEMS = 2 * LIMITS.itemsInInventory;

/** Makes trees in the inventory `root`, and what does not fit in its `inbox`. Returns the items' ids by path. */
export function importItems(
  { tree, versions, rows, misfits }: Draft,
  { key, root, inbox }: { readonly key: string; readonly root: string; readonly inbox: string },
  items: readonly ExportedItem[],
  path: string,
): Map<string, string> {
  checkTrees(items, path, MAX_ITEMS, FIELDS);
  const fallback = { parent: inbox, container: MAIN };
  const ids = new Map<string, string>();
  const claims = new Map<string, Claim>();
  const inventoryOfRow = new Map<string, string>();

  const keepAsRow = (stack: StoredStack, to: PartialPlace): string => {
    const { parent, container = MAIN, x, y, rot = 0, slot = 0 } = to;
    const inventory = inventoryOfRow.get(parent) ?? tree.items.get(parent)?.root?.record.id ?? root;
    const spot = (x === undefined ? { slot } : { x, y, rot }) as Spot;
    const definition = tree.catalog.definition(stack.kind);
    const size = definition?.size ?? { w: 1, h: 1 };
    const state = definition ? toStoredState(tree.catalog, stateFromText(stack.state), stack.kind) : stack.state;
    const id = tree.newId();
    rows.push({
      id,
      key,
      inventory,
      ...stack,
      state,
      place: JSON.stringify({ ...placeAt(parent, container, spot), ...size }),
    });
    inventoryOfRow.set(id, inventory);
    return id;
  };

  const make = (item: ExportedItem, to: PartialPlace, at: string): string => {
    const { kind, version = versions.get(kind) } = item;
    const state = item.serverOnly === undefined ? item.state : { ...item.state, [SECRETS_FIELD]: item.serverOnly };
    const stack = version === undefined ? undefined : toStack({ ...item, state }, version);
    if (inventoryOfRow.has(to.parent)) {
      return keepAsRow(stack ?? refuse("bad_request", "It needs a version, as the catalog cannot make its bag."), to);
    }
    const upgraded = stack && upgrade(tree.catalog, stack);
    const traits = upgraded && completeTraits(tree, at, upgraded);
    if (stack && !traits) {
      if (item.version !== undefined) return keepAsRow(stack, to);
      refuse("bad_request", `The catalog cannot make ${quote(kind)} of version ${version} with this state.`);
    }
    const quantity = upgraded?.quantity ?? item.quantity ?? 1;
    if (quantity / (traits?.maxStack ?? highestStack(tree, kind)) > MAX_ITEMS) throw new RefusalSignal(TOO_MANY_ITEMS);
    const asSaved = traits && putAsSaved(tree, traits, quantity, to);
    if (asSaved) return liftIfDerived(asSaved, item, { to, path: at, isSaved: true });

    const makeUnits = (units: number, where: PartialPlace): Item[] =>
      traits ? place(tree, { traits }, units, where, "never") : add(tree, kind, where, { quantity: units, state });
    // An exported item's container may be gone since. In any other, that is its author's mistake.
    const isMistake = ({ code }: Refusal): boolean => !traits && (code === "bad_request" || code === "not_found");
    const { id, left, why } = makeOrSpill(tree, quantity, [to, fallback], makeUnits, isMistake);
    if (!traits) checkHasContainers(tree, id, item.contents);
    if (why) misfits.push({ path: at, kind, quantity: left, code: why.code, message: why.message });
    return liftIfDerived(id, item, { to: why ? fallback : to, path: at, isSaved: false });
  };

  /** An item whose size or weight follows from its contents must have them before it can claim a place. */
  const liftIfDerived = (id: string, { contents }: ExportedItem, claim: Omit<Claim, "firstRow">): string => {
    const node = findItem(tree, id);
    if (!contents?.length || !node.containers.some((each) => each.beforeChange)) return id;
    claims.set(id, { ...claim, firstRow: rows.length });
    tree.lift(node);
    return id;
  };

  const putBack = (id: string): void => {
    const claim = claims.get(id);
    if (!claim) return;
    const node = findItem(tree, id);
    const why = claimPlace(tree, node, claim);
    if (!why) return;
    place(tree, toPlaceable(node), 1, fallback, "never");
    if (rootOf(node).count > LIMITS.itemsInInventory) throw new RefusalSignal(TOO_MANY_ITEMS);
    misfits.push({ path: claim.path, kind: node.record.kind, quantity: 1, code: why.code, message: why.message });
    for (const row of rows.splice(claim.firstRow)) rows.push({ ...row, inventory: inbox });
  };

  const makeAndNote: typeof make = (item, to, at) => {
    const id = make(item, to, at);
    ids.set(at, id);
    return id;
  };
  makeTrees(items, { parent: root }, path, makeAndNote, putBack);
  return ids;
}

/** Puts a lifted item, now that it has its contents, where it was to go. */
function claimPlace(tree: Tree, node: ItemNode, { to, isSaved }: Claim): Refusal | undefined {
  tree.setInPlace(node, assemble(tree, node, node.record.state).traits);
  tree.refits.items.clear();
  if (rootOf(node).count + 1 + node.count > LIMITS.itemsInInventory) return TOO_MANY_ITEMS;
  const home = isSaved && homeFor(toPlaceable(node), 1, node.record.place, tree.node(to.parent) as Node);
  if (!home) return tryOut(tree, () => place(tree, toPlaceable(node), 1, to, "never"), true);
  tree.put(node, home, node.record.place);
  tree.refits.items.clear();
  return undefined;
}

/** Before an item is made, only its definition is known, and a fragment may raise that limit. */
function highestStack(tree: Tree, kind: string): number {
  const { maxStack } = findDefinition(tree, kind);
  return tree.catalog.fragmentsOf(kind).some(([fragment]) => fragment.maxStack) ? LIMITS.stack : maxStack;
}

function toStack({ kind, quantity = 1, state = {}, serverOnly = [] }: ExportedItem, version: number): StoredStack {
  if (!Number.isInteger(version) || version < 0 || version >= 2 ** 31) {
    refuse("bad_request", `A version must be a whole number, not ${quote(version)}.`);
  }
  if (kind.length > LIMITS.kindLength || !/^[^\p{Cc}\p{Cs}]+$/u.test(kind)) {
    refuse("bad_request", `${quote(kind)} cannot be a kind.`);
  }
  if (!Array.isArray(serverOnly) || serverOnly.some((field) => typeof field !== "string")) {
    refuse("bad_request", "serverOnly must be a list of the names of fields.");
  }
  // The public fields, the secret ones and their names each have the limit.
  return { kind, version, quantity, state: stateToText(copyState(state, 3 * LIMITS.stateBytes)) };
}

/** As a load does, so that what conflicts, or lies over a weight limit or in a locked slot, stays. Returns its id, if it has room. */
function putAsSaved(tree: Tree, traits: Traits, quantity: number, to: PartialPlace): string | undefined {
  if (to.container === undefined || !isExact(to)) return undefined;
  const spot = spotsFor(traits, to)[0] as Spot;
  const home = homeFor({ traits }, quantity, placeAt(to.parent, to.container, spot), tree.node(to.parent) as Node);
  const id = home && tree.make(traits, quantity, home, spot).record.id;
  // All that this would refit is lifted, and is assembled when it is put back.
  tree.refits.items.clear();
  return id;
}

// Verbs get their arguments from JavaScript and from the network, so the types are not trusted.

import type { ItemDefinition, Recipe } from "../catalog/definitions.ts";
import type { Fragment } from "../catalog/fragment.ts";
import { isRecord, quote } from "../catalog/json.ts";
import { LIMITS } from "../catalog/limits.ts";
import type { Seed } from "../catalog/random.ts";
import { unknownName } from "../catalog/unknown-name.ts";
import type { Container } from "./containers/container.ts";
import type { InventoryNode, ItemNode, Node } from "./nodes.ts";
import { type Refusal, RefusalSignal, refusal, refuse, refuseIf } from "./outcome.ts";
import { type ContainerPlace, isAt, type PartialPlace } from "./records.ts";
import type { Tree } from "./tree.ts";

/** The same refusal for what does not exist and what the caller may not see, so a client cannot detect hidden items. */
export function notFound(id: unknown): Refusal {
  return refusal("not_found", `There is nothing with the id ${quote(id)}.`);
}

/** The advice is the same for every id, so it tells nothing of what exists. */
export function parentNotFound(id: unknown): Refusal {
  const advice =
    "It must be an inventory's or a bag's. For a chest, use what `open` resolves with, or its `inventory` on the " +
    "server. For an actor, use its `inventory`. For a player, use `player(client).id`, or `inventory.id` on a client.";
  return refusal("not_found", `${notFound(id).message} ${advice}`);
}

function found<T>(node: T | undefined, id: unknown, missing = notFound): T {
  if (typeof id !== "string") refuse("bad_request", `An id must be a string, not ${quote(id)}.`);
  if (!node) throw new RefusalSignal(missing(id));
  return node;
}

export function findItem(tree: Tree, id: string): ItemNode {
  return found(tree.items.get(id), id);
}

/** An item that must have a fragment, with its settings and state for it. */
export function findWith<Settings, State>(
  tree: Tree,
  id: string,
  fragment: Fragment<Settings, State>,
): { node: ItemNode; settings: Settings; state: Readonly<State> } {
  const node = findItem(tree, id);
  const read = tree.catalog.read(node.record, fragment);
  return read ? { node, ...read } : refuse("not_accepted", `${node.record.kind} does not have "${fragment.tag}".`);
}

export function findInventory(tree: Tree, id: string): InventoryNode {
  return found(tree.inventories.get(id), id, parentNotFound);
}

export function findDefinition({ catalog }: Pick<Tree, "catalog">, kind: string): ItemDefinition {
  if (typeof kind !== "string") refuse("bad_request", `A kind must be a string, not ${quote(kind)}.`);
  return catalog.definition(kind) ?? refuse("not_found", unknownName(catalog, "kind", kind));
}

export function findRecipe({ catalog }: Pick<Tree, "catalog">, id: string): Recipe {
  if (typeof id !== "string") refuse("bad_request", `A recipe's id must be a string, not ${quote(id)}.`);
  return catalog.recipe(id) ?? refuse("not_found", unknownName(catalog, "recipe", id));
}

/** The refusal for what is not an object with only these fields: a misspelled option must not quietly take its default. */
export function fieldsRefusal(value: unknown, what: string, fields: readonly string[]): Refusal | undefined {
  if (!isRecord(value)) return refusal("bad_request", `${what} must be an object, not ${quote(value)}.`);
  for (const field in value) {
    if (fields.includes(field) || value[field] === undefined) continue;
    return refusal("bad_request", `${what} cannot have the field ${quote(field)}, only ${fields.join(", ")}.`);
  }
  return undefined;
}

export function checkFields(value: unknown, what: string, fields: readonly string[]): void {
  refuseIf(fieldsRefusal(value, what, fields));
}

/** For a call that has no outcome to refuse with. */
export function assertFields(value: unknown, what: string, fields: readonly string[]): void {
  const refused = fieldsRefusal(value, what, fields);
  if (refused) throw new TypeError(refused.message);
}

export interface WithReason {
  /** Why, for events and history: up to 128 plain characters. Default: the verb's name. */
  readonly reason?: string;
}

/** Text that is safe as a key in a map or a database. */
export function isPlainName(text: unknown): text is string {
  return typeof text === "string" && text.length <= LIMITS.nameLength && /^[^\p{Cc}\p{Cs}]+$/u.test(text);
}

export function checkReason(reason: unknown): void {
  if (reason === undefined || isPlainName(reason)) return;
  refuse("bad_request", `A reason must be 1 to ${LIMITS.nameLength} plain characters.`);
}

export function useReason(tree: Tree, { reason }: WithReason): void {
  checkReason(reason);
  tree.reason = reason ?? tree.reason;
}

export function checkSeed(seed: unknown): Seed {
  if (typeof seed === "string" || (typeof seed === "number" && Number.isFinite(seed))) return seed;
  return refuse("bad_request", `A seed must be a string or a number, not ${quote(seed)}.`);
}

export function checkQuantity(quantity: unknown): number {
  if (typeof quantity === "number" && Number.isInteger(quantity) && quantity >= 1 && quantity <= LIMITS.stack) {
    return quantity;
  }
  return refuse("bad_request", `A quantity must be a whole number from 1 to ${LIMITS.stack}, not ${quote(quantity)}.`);
}

/** How many of a stack are meant: all, unless a quantity is given. */
export function quantityOf({ record }: ItemNode, quantity: unknown): number {
  if (quantity === undefined) return record.quantity;
  const checked = checkQuantity(quantity);
  return checked <= record.quantity
    ? checked
    : refuse("not_enough", `The stack has ${record.quantity}, not ${checked}.`);
}

export function checkFrom({ record }: ItemNode, from: PartialPlace | undefined): void {
  if (from === undefined) return;
  checkTarget(from);
  if (!isAt(record.place, from)) refuse("stale", "The item is no longer where the request says it is.");
}

export interface Scope {
  readonly holder: Node;
  /** Set if the place narrows things down to one container. */
  readonly container?: Container;
}

export function areaOf({ holder, container }: Scope): ContainerPlace {
  return container?.area ?? { parent: holder.record.id };
}

export function findArea(tree: Tree, area: ContainerPlace): Scope {
  checkFields(area, "This verb's place", ["parent", "container"]);
  return findScope(tree, area);
}

export function findScope(tree: Tree, target: PartialPlace): Scope {
  checkTarget(target);
  const holder = found(tree.node(target.parent), target.parent, parentNotFound);
  const container = containerOf(holder, target);
  if (!container && target.container !== undefined) {
    refuse("not_found", `${quote(target.parent)} has no container ${quote(target.container)}.`);
  }
  if (isExact(target) && !container?.understands(target)) {
    refuse("bad_request", "A grid takes x and y, a slot list a slot's number, and equipment a slot's name.");
  }
  return { holder, container };
}

/** The container that a target names or, failing that, the first in which its cell or slot means something. */
export function containerOf({ containers }: Node, target: PartialPlace): Container | undefined {
  if (target.container !== undefined) return containers.find(({ definition }) => definition.name === target.container);
  if (!isExact(target)) return undefined;
  const fitting = containers.filter((container) => container.understands(target));
  const { slot } = target;
  return (typeof slot === "string" && fitting.find((container) => container.rank({ slot }) >= 0)) || fitting[0];
}

export function isExact(target: PartialPlace): boolean {
  return target.x !== undefined || target.slot !== undefined;
}

const TARGET_FIELDS = ["parent", "container", "x", "y", "rot", "slot"];

/** A read has no outcome to refuse with, and would answer for the whole parent if it ignored a misspelled field. */
export function assertReadPlace(place: unknown): void {
  if (typeof place === "string") throw new TypeError("This read takes a place, not an id. Pass { parent: id }.");
  if (isRecord(place)) assertFields(place, "A place", TARGET_FIELDS);
}

export function checkTarget(target: PartialPlace): void {
  checkFields(target, "A place", TARGET_FIELDS);
  const { parent, container, x, y, rot, slot } = target;
  if (typeof parent !== "string") bad("A place needs a parent: the id of an inventory or of an item.");
  if (container !== undefined && typeof container !== "string") bad("A container's name must be a string.");
  if ((x !== undefined || y !== undefined) && !(Number.isInteger(x) && Number.isInteger(y))) {
    bad("x and y must both be whole numbers.");
  }
  if (rot !== undefined && rot !== 0 && rot !== 90 && rot !== 180 && rot !== 270) bad("rot must be 0, 90, 180 or 270.");
  if (slot === undefined) return;
  if (typeof slot !== "string" && !Number.isInteger(slot)) bad("A slot must be a whole number or a name.");
  if (x !== undefined || rot !== undefined) bad("A place has either a slot, or x, y and rot.");
}

function bad(message: string): never {
  return refuse("bad_request", message);
}

import type { ItemState } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { checkFields, isPlainName } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { Inventory } from "../records.ts";
import { checkState, NO_STATE } from "../state.ts";
import type { Tree } from "../tree.ts";
import { add } from "./add.ts";

export interface CreateInventoryOptions {
  /** Plain JSON that stays on the server. Default: none. */
  readonly state?: ItemState;
}

export function createInventory(
  tree: Tree,
  id: string,
  templateId: string,
  options: CreateInventoryOptions = {},
): Inventory {
  checkFields(options, "The options of createInventory", ["state"]);
  // An id becomes a key of a replicated map, where names such as "constructor" throw.
  if (!isPlainName(id) || id in {}) {
    refuse("bad_request", `${quote(id)} cannot be an inventory's id. Use 1 to ${LIMITS.nameLength} plain characters.`);
  }
  if (tree.node(id)) refuse("occupied", `The id ${quote(id)} is in use.`);
  if (typeof templateId !== "string")
    refuse("bad_request", `A template's id must be a string, not ${quote(templateId)}.`);
  const template = tree.catalog.template(templateId);
  if (!template) refuse("not_found", `The catalog has no inventory template ${quote(templateId)}.`);
  const { maxWeight, startingItems } = template;
  const record = { id, template: templateId, maxWeight, unlockedSlots: NO_STATE, state: checkState(options.state) };
  tree.setInventory(Object.freeze(record));
  for (const { kind, quantity, container, slot } of startingItems) {
    add(tree, kind, { parent: id, container, slot }, { quantity, reason: "startingItems" });
  }
  return record;
}

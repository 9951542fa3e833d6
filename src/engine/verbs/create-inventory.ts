import type { JsonFields } from "../../catalog/json.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { TemplateId } from "../../catalog/names.ts";
import { unknownName } from "../../catalog/unknown-name.ts";
import type { WithReason } from "../arguments.ts";
import { checkFields, isPlainName, useReason } from "../arguments.ts";
import { patchInventoryState } from "../inventory-state.ts";
import { atPath } from "../item-trees.ts";
import { refuse } from "../outcome.ts";
import { BLANK_INVENTORY, type Inventory } from "../records.ts";
import { mayBeElsewhere } from "../source.ts";
import { NO_STATE } from "../state.ts";
import type { Tree } from "../tree.ts";
import { add } from "./add.ts";

export interface CreateInventoryOptions extends WithReason {
  /** The game's own data, as for `setInventoryState`. Default: none. */
  readonly state?: JsonFields;
  /** Whose it is, for bound items. Null is nobody's, so that they can be taken from it. Default: its own id. */
  readonly belongsTo?: string | null;
}

export function createInventory(
  tree: Tree,
  id: string,
  templateId: TemplateId,
  options?: CreateInventoryOptions,
): Inventory {
  const record = createEmptyInventory(tree, id, templateId, options);
  for (const [index, item] of (tree.catalog.template(templateId)?.startingItems ?? []).entries()) {
    const { kind, quantity, state, contents, container, slot, place = { container, slot } } = item;
    const given = { quantity, state, contents, reason: options?.reason ?? "startingItems" };
    atPath(`startingItems[${index}]`, () => add(tree, kind, { ...place, parent: id }, given));
  }
  return record;
}

/** Without its template's starting items. */
export function createEmptyInventory(
  tree: Tree,
  id: string,
  templateId: TemplateId,
  options: CreateInventoryOptions = {},
): Inventory {
  checkFields(options, "The options of createInventory", ["state", "belongsTo", "reason"]);
  useReason(tree, options);
  const { belongsTo = id } = options;
  // An id becomes a key of a replicated map, where names such as "constructor" throw.
  if (!isPlainName(id) || id in {}) {
    refuse("bad_request", `${quote(id)} cannot be an inventory's id. Use 1 to ${LIMITS.nameLength} plain characters.`);
  }
  if (belongsTo !== null && !isPlainName(belongsTo)) refuse("bad_request", "belongsTo must be an id or null.");
  if (tree.node(id)) refuse("occupied", `The id ${quote(id)} is in use.`);
  if (mayBeElsewhere(tree.source, id)) {
    refuse(
      "bad_request",
      `${quote(id)} has the form of the ids that rooms give out. Write it with "/" or "-", not ".".`,
    );
  }
  if (typeof templateId !== "string")
    refuse("bad_request", `A template's id must be a string, not ${quote(templateId)}.`);
  const template = tree.catalog.template(templateId);
  if (!template) refuse("not_found", unknownName(tree.catalog, "inventory template", templateId));
  const { maxWeight } = template;
  const record = {
    id,
    template: templateId,
    ...BLANK_INVENTORY,
    maxWeight,
    belongsTo,
    state: options.state === undefined ? NO_STATE : patchInventoryState(NO_STATE, options.state),
  };
  tree.setInventory(Object.freeze(record));
  return record;
}

// Selectors as arguments, which come from JavaScript and from the network.

import type { Selector } from "../catalog/definitions.ts";
import { isRecord, quote } from "../catalog/json.ts";
import { LIMITS } from "../catalog/limits.ts";
import type { Kind } from "../catalog/names.ts";
import { isSecret } from "../catalog/public-state.ts";
import { unknownName } from "../catalog/unknown-name.ts";
import { checkFields, findDefinition } from "./arguments.ts";
import { refuse } from "./outcome.ts";
import { NO_STATE } from "./state.ts";
import type { Tree } from "./tree.ts";

const SELECTOR_FIELDS: readonly string[] = ["kind", "filter", "state"];

/** A kind, or a selector that can pick something. */
export function findSelector(tree: Tree, given: Kind | Selector): Selector {
  const selector: Selector = isRecord(given) ? checkSelector(tree, given as Selector) : { kind: given as Kind };
  if (selector.filter === undefined) findDefinition(tree, selector.kind);
  else if (tree.catalog.kindsMatching(selector.filter).length === 0) {
    refuse("not_found", unknownName(tree.catalog, "kind or family", selector.filter));
  }
  return selector;
}

/** `fields` are those that it may have. */
export function checkSelector({ catalog }: Tree, selector: Selector, fields = SELECTOR_FIELDS): Selector {
  checkFields(selector, "A selector", fields);
  const { kind, filter, state = NO_STATE } = selector;
  if (typeof (kind ?? filter) !== "string" || (kind !== undefined && filter !== undefined)) {
    refuse("bad_request", "A selector needs either a kind or a filter, as a string.");
  }
  if (!isRecord(state) || Object.keys(state).length > LIMITS.selectorTests) {
    refuse("bad_request", `A selector's state must be an object of at most ${LIMITS.selectorTests} fields.`);
  }
  for (const [field, test] of Object.entries(state)) {
    if (isSecret(catalog, NO_STATE, field))
      refuse("bad_request", `A selector cannot test ${quote(field)}, which is serverOnly.`);
    if (isTest(test)) continue;
    const forms = `text, a number, true or false, a list of 1 to ${LIMITS.selectorTests} choices, or { min, max }`;
    refuse("bad_request", `A selector's state.${field} must be ${forms}.`);
  }
  return selector;
}

function isTest(test: unknown): boolean {
  const isChoice = (value: unknown): boolean => typeof value === "string" || Number.isFinite(value);
  if (Array.isArray(test)) return test.length > 0 && test.length <= LIMITS.selectorTests && test.every(isChoice);
  if (!isRecord(test)) return typeof test === "boolean" || isChoice(test);
  const bounds = Object.entries(test).filter(([, bound]) => bound !== undefined);
  return (
    bounds.length > 0 && bounds.every(([end, bound]) => (end === "min" || end === "max") && Number.isFinite(bound))
  );
}

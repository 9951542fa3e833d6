// Which fields of an item's state are secret, and what a client gets without them.
import type { Catalog } from "./catalog.ts";
import type { ItemDefinition, ItemState } from "./definitions.ts";
import type { FragmentChain } from "./derive.ts";
import type { Fragment } from "./fragment.ts";
import { isRecord } from "./json.ts";

/**
 * The state field that lists secret fields by name. Every stored item with secrets has it. In memory it lists only
 * those that none of the kind's fragments knows, which are then hidden all the same.
 */
export const SECRETS_FIELD = "$serverOnly";

const NO_FIELDS: readonly string[] = Object.freeze([]);

export function markedFields(state: ItemState): readonly string[] {
  const marked = state[SECRETS_FIELD];
  return Array.isArray(marked) ? marked : NO_FIELDS;
}

const declared = new WeakMap<Catalog, ReadonlySet<string>>();

/** These are hidden on every kind, so taking a fragment off a definition does not expose what it had stored. */
function declaredSecrets(catalog: Catalog): ReadonlySet<string> {
  let fields = declared.get(catalog);
  if (!fields) {
    fields = new Set(catalog.fragments.flatMap(({ serverOnly }) => serverOnly ?? []));
    declared.set(catalog, fields);
  }
  return fields;
}

export function isSecret(catalog: Catalog, state: ItemState, field: string): boolean {
  return field === SECRETS_FIELD || declaredSecrets(catalog).has(field) || markedFields(state).includes(field);
}

/** Whether an item can have secret fields, whether or not it has them now. */
export function mayHaveSecrets(chain: FragmentChain, state: ItemState): boolean {
  return markedFields(state).length > 0 || chain.some(([{ serverOnly }]) => serverOnly?.length);
}

/** `own` are the kind's fragments, whose hooks may raise its stack limit. */
export function mayStack(definition: ItemDefinition, own: readonly Fragment[]): boolean {
  return definition.maxStack > 1 || own.some(({ maxStack }) => maxStack);
}

/** Whether a merge would tell a player that two stacks have equal secrets. It never depends on their values. */
export function mergingReveals(definition: ItemDefinition, chain: FragmentChain, state: ItemState): boolean {
  return (
    mayHaveSecrets(chain, state) &&
    mayStack(
      definition,
      chain.map(([fragment]) => fragment),
    )
  );
}

/** States that hold a secret, so that `publicValue` knows one without its item. */
const secretStates = new WeakSet<object>();

/** Returns the same object if nothing in it is secret. */
export function publicState(catalog: Catalog, state: ItemState): ItemState {
  if (declaredSecrets(catalog).size === 0 && state[SECRETS_FIELD] === undefined) return state;
  const fields = Object.entries(state);
  const shown = fields.filter(([field]) => !isSecret(catalog, state, field));
  if (shown.length === fields.length) return state;
  secretStates.add(state);
  return Object.fromEntries(shown);
}

/**
 * A value for a client, with no secret field in any state in it, at any depth. A state is an item's own state object,
 * a copy of one that is marked, or whatever is in a field named `state`. An inventory's record loses all of its state,
 * and that state on its own loses the plugin's fields, which name owners. Parts that hold no secret are not copied.
 */
export function publicValue(catalog: Catalog, value: unknown): unknown {
  const visit = (given: unknown, name?: string): unknown => {
    const part = isRecord(given) && typeof given.toJSON === "function" ? given.toJSON() : given;
    if (Array.isArray(part)) {
      const list = part.map((each) => visit(each));
      return list.some((each, index) => each !== part[index]) ? list : part;
    }
    if (!isRecord(part)) return part;
    if ("quickSlots" in part && "template" in part && "state" in part) return { ...part, state: {} };
    if ("$lease" in part) return visit(Object.fromEntries(Object.entries(part).filter(([field]) => field[0] !== "$")));
    if (name === "state" || SECRETS_FIELD in part || secretStates.has(part)) {
      const shown = publicState(catalog, part as ItemState);
      if (shown !== part) return visit(shown);
    }
    let copy: Record<string, unknown> | undefined;
    for (const field of Object.keys(part)) {
      const shown = visit(part[field], field);
      if (shown === part[field]) continue;
      copy ??= { ...part };
      copy[field] = shown;
    }
    return copy ?? part;
  };
  return visit(value);
}

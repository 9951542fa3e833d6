import { CORPSE, CORPSE_OF } from "../catalog/built-in-templates.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { ItemDefinition, ItemState } from "../catalog/definitions.ts";
import type { Fragment } from "../catalog/fragment.ts";
import { checkQuantity } from "../engine/arguments.ts";
import { acceptAsStored, createState } from "../engine/fragment-state.ts";
import { RefusalSignal } from "../engine/outcome.ts";
import { checkItemState } from "../engine/state.ts";
import { type Traits, traitsOf } from "../engine/traits.ts";
import type { Tree } from "../engine/tree.ts";
import { logError } from "../log.ts";
import type { ItemRow } from "../stores/store.ts";
import { fromStoredState, markUnknownSecrets } from "./stored-state.ts";

export interface Upgraded {
  readonly definition: ItemDefinition;
  readonly quantity: number;
  readonly state: ItemState;
}

/**
 * A stored item as today's catalog has it. Undefined if its kind is gone, if it was written under a newer definition,
 * or if its migration fails: it then stays in the store as it is.
 */
export function upgrade(
  catalog: Catalog,
  row: Pick<ItemRow, "kind" | "version" | "quantity" | "state">,
): Upgraded | undefined {
  const { kind, version, quantity } = row;
  const definition = catalog.definition(catalog.renamedKinds.get(kind) ?? kind);
  // A renamed item's version counts its old kind's definitions, so it says nothing of the new kind's.
  const renamed = definition?.kind !== kind;
  if (!definition || (!renamed && version > definition.version)) return undefined;
  const state = fromStoredState(catalog, row.state, definition.kind);
  const migrate = renamed || version < definition.version ? catalog.migrations.get(definition.kind) : undefined;
  if (!migrate) return { definition, quantity, state: acceptAsStored(definition, state) };
  try {
    const migrated = migrate({ kind, version, quantity, state });
    if (migrated instanceof Promise) throw new TypeError("A migration cannot be async.");
    const next = markUnknownSecrets(catalog, definition.kind, checkItemState(catalog, migrated.state ?? state), state);
    return {
      definition,
      quantity: checkQuantity(migrated.quantity ?? quantity),
      state: acceptAsStored(definition, next),
    };
  } catch (error) {
    return leaveInStore(`The migration of ${kind} from version ${version} failed.`, error);
  }
}

/** Gives an item the state of fragments that its kind has gained. Undefined if its state is not valid for them all. */
export function completeTraits(
  { catalog, source }: Tree,
  id: string,
  { definition, state }: Upgraded,
): Traits | undefined {
  const isNew = ({ tag }: Fragment): boolean => !catalog.stateRules.get(tag)?.fields.some((field) => field in state);
  try {
    return traitsOf(
      catalog,
      definition,
      createState(catalog, definition, state, (tag) => source.random(source.seed, id, tag), { wanted: isNew }),
    );
  } catch (error) {
    return leaveInStore(
      `The state of ${id} does not suit ${definition.kind}: raise its version and add a migration.`,
      error,
    );
  }
}

function leaveInStore(what: string, error: unknown): undefined {
  logError(`${what} The item stays in the store.`, error instanceof RefusalSignal ? error.refusal.message : error);
}

export function currentTemplate(catalog: Catalog, stored: string): string {
  if (!stored.startsWith(CORPSE_OF)) return catalog.renamedTemplates.get(stored) ?? stored;
  // A corpse outlives the template whose slots it had.
  const current = CORPSE_OF + currentTemplate(catalog, stored.slice(CORPSE_OF.length));
  return catalog.template(current) ? current : CORPSE;
}

import { MARKER } from "../../catalog/built-in-templates.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { quote } from "../../catalog/json.ts";
import type { TemplateId } from "../../catalog/names.ts";
import { unknownName } from "../../catalog/unknown-name.ts";
import { checkFields, checkReason, isPlainName, type WithReason } from "../../engine/arguments.ts";
import { type Outcome, RefusalSignal, refuse } from "../../engine/outcome.ts";
import type { Synchronous, Transaction } from "../../engine/transaction.ts";
import { keyOf } from "../keys.ts";
import type { Saving } from "../saving.ts";
import type { CommitOptions } from "../saving-engine.ts";

export interface SharedName {
  /** The same in every room, such as `"guild/42"`. */
  readonly name: string;
  /** It is made from this at its first use ever. Give every room the same. */
  readonly template: TemplateId;
}

export type SharedSteps<T> = (tx: Transaction, inventoryId: string) => Synchronous<T>;

/** Throws a refusal for a bad name or template. */
export function sharedKeyOf(catalog: Catalog, shared: SharedName): string {
  checkFields(shared, "A shared inventory's name", ["name", "template"]);
  const { name, template } = shared;
  if (!isPlainName(name)) refuse("bad_request", `A name must be 1 to 128 plain characters, not ${quote(name)}.`);
  if (
    typeof template !== "string" ||
    (template.startsWith("$") && template !== MARKER) ||
    !catalog.template(template)
  ) {
    refuse("not_found", unknownName(catalog, "inventory template", template));
  }
  return keyOf("shared", name);
}

/** Runs a transaction in this room's turn at a shared inventory, and resolves once that is saved. */
export async function withShared<T>(
  saving: Saving,
  name: SharedName,
  steps: SharedSteps<T>,
  options: WithReason = {},
  players?: CommitOptions["players"],
): Promise<Outcome<T>> {
  const { engine, shared, leases } = saving;
  let release: (() => void) | undefined;
  try {
    checkFields(options, "The options of withShared", ["reason"]);
    checkReason(options.reason);
    const key = sharedKeyOf(engine.catalog, name);
    release = shared.retain(key, name.template);
    let saved: Promise<Outcome<void>> | undefined;
    const outcome = await shared.inTurn(key, (id) => {
      const ended = players?.find((player) => player.ended)?.ended;
      if (ended) return ended;
      // What the steps only read must be true of the store too.
      const reliesOn = leases.get(key);
      const result = engine.transact((tx) => steps(tx, id) as T, { reason: options.reason, reliesOn, players });
      saved = saving.saved();
      return result;
    });
    const stored = outcome.ok ? await saved : undefined;
    return stored && !stored.ok ? stored : outcome;
  } catch (error) {
    if (error instanceof RefusalSignal) return error.refusal;
    throw error;
  } finally {
    release?.();
  }
}

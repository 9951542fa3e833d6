import { logger } from "@colyseus/core";
import { findItem } from "../../engine/arguments.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Tree } from "../../engine/tree.ts";
import { logError } from "../../log.ts";
import { parseKey } from "../../saving/keys.ts";
import { leaseKeyOf } from "../../saving/lease.ts";
import { withShared } from "../../saving/shared/with-shared.ts";
import type { Runtime } from "../runtime.ts";
import type { Edit, EditResult } from "./calls.ts";

const MAX_REMEMBERED = 1000;

/** The inspector's changes to one room. Their results are kept, so that a form which is sent twice acts once. */
export class Edits {
  readonly #known = new Map<string, { result: EditResult; readonly ended: Promise<void> }>();

  result(id: string): EditResult | undefined {
    return this.#known.get(id)?.result;
  }

  once(runtime: Runtime, id: string, edit: Edit): Promise<void> {
    const known = this.#known.get(id);
    if (known) return known.ended;
    const at = Date.now();
    const entry = {
      result: { at } as EditResult,
      ended: perform(runtime, edit).then((outcome) => {
        entry.result = { at, outcome };
      }),
    };
    this.#known.set(id, entry);
    const [oldest = ""] = this.#known.keys();
    if (this.#known.size > MAX_REMEMBERED) this.#known.delete(oldest);
    return entry.ended;
  }
}

async function perform(runtime: Runtime, edit: Edit): Promise<Outcome<string>> {
  try {
    const outcome = await save(runtime, edit);
    if (!outcome.ok) return outcome;
    // An inventory that is not saved has no history to show it.
    logger.info(`colyseus-inventory: The inspector made a change: ${JSON.stringify(edit)}`);
    return outcome;
  } catch (error) {
    logError("A change from the inspector failed.", error);
    return refusal("server_error", "The change threw an error, which is in the server's log.");
  }
}

/** A shared inventory waits for this room's turn. */
async function save({ engine, saving }: Runtime, edit: Edit): Promise<Outcome<string>> {
  const steps = (tx: Transaction): string => apply(tx, engine.tree, edit);
  const inventory = engine.inventoryOf(edit.inventory);
  const key = parseKey(leaseKeyOf(inventory));
  if (inventory && key?.type === "shared")
    return withShared(saving, { name: key.name, template: inventory.template }, steps);
  const outcome = engine.transact(steps);
  const saved = outcome.ok ? await saving.saved() : outcome;
  return saved.ok ? outcome : saved;
}

/** The page may be stale, so an edit is refused if its item has changed owner or contents since. */
function apply(tx: Transaction, tree: Tree, edit: Edit): string {
  const { quantity, reason } = edit;
  const named = edit.verb === "give" ? edit.to.parent : edit.item;
  const holder = tx.inventoryOf(named);
  if (holder && holder.id !== edit.inventory) tx.refuse("stale", "The item is no longer in this inventory.");
  if (edit.verb === "give") {
    tx.add(edit.kind, edit.to, { quantity, reason, state: edit.state });
    return `Gave ${quantity} × ${tx.catalog.definition(edit.kind)?.name}.`;
  }
  const { count, record } = findItem(tree, edit.item);
  if (count !== edit.inside) tx.refuse("stale", `The number of items inside it is now ${count}, not ${edit.inside}.`);
  tx.remove(edit.item, { quantity, reason });
  return `Removed ${quantity} × ${tx.catalog.nameOf(record)}.`;
}

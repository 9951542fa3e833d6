// What an item's fragments say of when it is due, and the step that then runs.
import type { Catalog } from "../../catalog/catalog.ts";
import type { Fragment } from "../../catalog/fragment.ts";
import { quote } from "../../catalog/json.ts";
import { RUN } from "../engine-verbs.ts";
import type { Node } from "../nodes.ts";
import type { Item } from "../records.ts";
import type { Transaction } from "../transaction.ts";
import type { Tree } from "../tree.ts";
import { runStation } from "../verbs/run-station.ts";
import { updateItem } from "./upkeep.ts";

interface Due {
  readonly at: number;
  readonly fragment: Fragment;
  readonly settings: unknown;
}

const timedKinds = new WeakMap<Catalog, ReadonlySet<string>>();

/** The kinds that have a `dueAt` or an `update` hook. */
export function timedKindsOf(catalog: Catalog): ReadonlySet<string> {
  let kinds = timedKinds.get(catalog);
  if (!kinds) {
    const tags = catalog.fragments.filter(({ dueAt, update }) => dueAt ?? update).map(({ tag }) => tag);
    const timed = catalog.items.filter((definition) => tags.some((tag) => Object.hasOwn(definition.tags, tag)));
    kinds = new Set(timed.map(({ kind }) => kind));
    timedKinds.set(catalog, kinds);
  }
  return kinds;
}

/** The earliest, and of equals the first fragment's. */
export function nextDue(catalog: Catalog, { kind, state }: Item): Due | undefined {
  let next: Due | undefined;
  for (const [fragment, settings] of catalog.fragmentsOf(kind)) {
    const at = fragment.dueAt?.(settings, state) ?? Infinity;
    if (at !== Infinity && !Number.isFinite(at)) {
      throw new RangeError(`The fragment "${fragment.tag}" gave the time ${quote(at)}. Return a number, or nothing.`);
    }
    if (at < (next?.at ?? Infinity)) next = { at, fragment, settings };
  }
  return next;
}

/** Runs what an item or a station is due for, as of `now`. With nothing due, it only runs an item's `update` hooks. */
export function runStep(tree: Tree, tx: Transaction, node: Node, now: number): void {
  const present = tree.now;
  tree.now = now;
  if (!node.traits) {
    runStation(tx, node, now, present);
    return;
  }
  const item = node.record;
  const due = nextDue(tree.catalog, item);
  if (!due || due.at > now) {
    tx[RUN]("update", () => updateItem(tree, node, false));
    return;
  }
  const { at, fragment, settings } = due;
  const answer: unknown = fragment.onDue?.(settings, item.state, { tx, item, now, present });
  if (answer instanceof Promise) {
    answer.catch(() => {});
    throw new TypeError(`The onDue of "${fragment.tag}" is a transaction, so it cannot be async.`);
  }
  const after = tx.item(item.id);
  if (after?.kind === item.kind && (fragment.dueAt?.(settings, after.state) ?? Infinity) <= at) {
    throw new Error(`The onDue of "${fragment.tag}" left its item due. It must clear its time, or set a later one.`);
  }
}

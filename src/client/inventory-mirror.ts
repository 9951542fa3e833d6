import type { Catalog } from "../catalog/catalog.ts";
import type { Change, Records } from "../engine/changes.ts";
import { Tree } from "../engine/tree.ts";
import { isEqual } from "../protocol/stable.ts";

/** Starts the ids of what a dry run or a prediction makes. The server knows none of them. */
export const LOCAL = "~";

/** The reason on every change that a client hears of. */
export const REASON = "update";

/** The net effect of a patch or a prediction. */
export interface Edit {
  readonly changes: readonly Change[];
  /** The former records of all that reads differently. Locks, and what the server derived, change without a `Change`. */
  readonly before: Records;
}

/** The engine's tree on a client. A record in it stays the same object until it differs. */
export class InventoryMirror {
  readonly tree: Tree;
  readonly #source = { prefix: LOCAL, issued: 0, seed: 0, random: () => () => 0 };

  constructor(catalog: Catalog) {
    this.tree = new Tree(catalog, this.#source);
  }

  /** Gives what some steps make the same ids each time that they run for one request. */
  withIdsOf<T>(seq: number, steps: () => T): T {
    this.#source.prefix = `${LOCAL}${seq}`;
    try {
      return steps();
    } finally {
      Object.assign(this.#source, { prefix: LOCAL, issued: 0 });
    }
  }

  /** Sets some locks, and runs steps that change the tree. Undefined if every read is as it was. */
  edit(steps: () => void, locks: ReadonlyMap<string, boolean> = new Map()): Edit | undefined {
    const { tree } = this;
    for (const [id, locked] of locks) tree.locks[locked ? "add" : "delete"](id);
    let edit: Edit | undefined;
    tree.reason = REASON;
    tree.attempt(steps, (_, changes, journal) => {
      const touched = journal.before();
      const inventories = this.#keepEqual(touched.inventories, tree.inventories);
      const items = this.#keepEqual(touched.items, tree.items, tree.catalog);
      for (const id of locks.keys()) if (!items.has(id)) items.set(id, tree.items.get(id)?.record);
      if (inventories.size + items.size > 0) edit = { changes: changes(), before: { inventories, items } };
      return true;
    });
    return edit;
  }

  /** A step of an edit. With what stays, the records must make a valid whole. */
  put({ inventories, items }: Records): void {
    const { tree } = this;
    const remade = [...inventories].some(
      ([id, record]) => tree.inventories.get(id)?.record.template !== record?.template,
    );
    const differing = [...items].filter(
      ([id, record]) => remade || !isEqual(tree.items.get(id)?.record, record, tree.catalog),
    );
    tree.overwrite({ inventories, items: new Map(differing) });
  }

  /** Puts back each former record that equals the present one, and returns the rest. */
  #keepEqual<Row>(
    before: ReadonlyMap<string, Row | undefined>,
    nodes: ReadonlyMap<string, { record: Row }>,
    catalog?: Catalog,
  ): Map<string, Row | undefined> {
    const differing = new Map<string, Row | undefined>();
    for (const [id, record] of before) {
      const node = nodes.get(id);
      if (!isEqual(record, node?.record, catalog)) differing.set(id, record);
      else if (node && record) node.record = record;
    }
    return differing;
  }
}

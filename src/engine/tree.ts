import type { Catalog } from "../catalog/catalog.ts";
import type { InventoryTemplate, ItemDefinition } from "../catalog/definitions.ts";
import { isWatched } from "../catalog/derive.ts";
import type { Random, Seed } from "../catalog/random.ts";
import type { Change, Records } from "./changes.ts";
import type { Container } from "./containers/container.ts";
import { createContainers } from "./containers/create.ts";
import { PendingRefits } from "./contents/pending-refits.ts";
import { Journal } from "./journal.ts";
import { addToTotals, index, link, unindex, unlink } from "./links.ts";
import { Locks } from "./locks.ts";
import type { InventoryNode, ItemNode, Node } from "./nodes.ts";
import { type Inventory, type Item, placeAt, type Spot } from "./records.ts";
import { refillShortcuts } from "./refill-shortcuts.ts";
import { pointsAt, repoint } from "./shortcuts.ts";
import { NOT_WAITING, StockIndex } from "./stock-index.ts";
import { type Traits, traitsOf } from "./traits.ts";
import { times, toLimit } from "./weight.ts";

const NO_CONTAINERS: readonly Container[] = [];

/** Returns the id of the parcel. */
export type Send = (itemIds: readonly string[], owner: string | number, options: object) => string;

/** Where ids and randomness come from. Trees that exchange items share one, so that no id is issued twice. */
export interface Source {
  readonly prefix: string;
  issued: number;
  /** Set if ids that other sources issued can arrive at any time, as they do from a store. */
  readonly meetsOthers?: boolean;
  /** Seeds the rolls of a verb that is given no seed. */
  readonly seed: Seed;
  random(...seed: Seed[]): Random;
}

/**
 * Every inventory and item, and the few steps that change them. The steps check no rule: verbs do that first.
 * Each step is noted in the open journal, so it can be rolled back.
 */
export class Tree {
  readonly catalog: Catalog;
  readonly inventories = new Map<string, InventoryNode>();
  readonly items = new Map<string, ItemNode>();
  readonly source: Source;
  /** The reason that is recorded on the changes being made now. */
  reason = "";
  readonly locks = new Locks();
  readonly refits = new PendingRefits();
  /** Whether the open transaction runs for a player, who may not change locked items. */
  byPlayer = false;
  /** A running count of the containers that searches have visited, from which a request's cost is measured. */
  searched = 0;
  /** Packs a parcel. Only a tree that is saved has it. */
  send: Send | undefined;
  #journal: Journal | undefined;
  #overwriting = false;

  constructor(catalog: Catalog, source: Source) {
    this.catalog = catalog;
    this.source = source;
  }

  get inTransaction(): boolean {
    return this.#journal !== undefined;
  }

  node(id: string): Node | undefined {
    return this.items.get(id) ?? this.inventories.get(id);
  }

  newId(): string {
    for (;;) {
      const id = this.#idOf(this.source.issued++);
      if (!this.node(id)) return id;
    }
  }

  /** Whether an id could belong to something that is not here now. The one just issued cannot. */
  mayBeElsewhere(id: string): boolean {
    const { meetsOthers = false, issued } = this.source;
    return meetsOthers && /^[A-Za-z0-9]+\.[a-z0-9]+$/.test(id) && id !== this.#idOf(issued - 1);
  }

  /** Runs some steps, and rolls them back if they throw or if `keep` returns false. Attempts can nest. */
  attempt<T>(steps: () => T, keep: (result: T, changes: () => readonly Change[], journal: Journal) => boolean): T {
    const outer = this.#journal;
    const idsIssued = this.source.issued;
    const journal = new Journal();
    const refits = this.refits.snapshot();
    let kept = false;
    this.#journal = journal;
    try {
      const result = steps();
      kept = keep(result, () => journal.changes(this.inventories, this.items), journal);
      return result;
    } finally {
      this.#journal = undefined;
      if (kept) outer?.absorb(journal);
      else {
        this.overwrite(journal.before());
        this.source.issued = idsIssued;
        this.refits.restore(refits);
        if (journal.undos) for (const undo of journal.undos.reverse()) undo();
      }
      this.#journal = outer;
      if (!outer) this.refits.endTransaction();
    }
  }

  /** Calls back, newest first, if what the open attempt has done so far is rolled back. It must not throw. */
  onRollback(undo: () => void): void {
    this.#journal?.noteUndo(undo);
  }

  make(traits: Traits, quantity: number, home: Container, spot: Spot): ItemNode {
    const place = placeAt(home.holder.record.id, home.definition.name, spot);
    const record = { id: this.newId(), kind: traits.definition.kind, quantity, place, state: traits.state };
    return this.insert(Object.freeze(record), traits, home);
  }

  /** Like `make`, for an item that has its id already. */
  insert(record: Item, traits: Traits, home: Container): ItemNode {
    const node = this.#createItem(record, traits);
    this.#settle(node, home);
    return node;
  }

  /** Takes an item out of its container. It must be put somewhere before the transaction ends. */
  lift(node: ItemNode): void {
    this.#journal?.noteItem(node, this.reason);
    unlink(node);
  }

  /** With other `traits`, the item takes their state. */
  put(node: ItemNode, home: Container, spot: Spot, traits = node.traits): void {
    this.lift(node);
    node.traits = traits;
    const { id, kind, quantity } = node.record;
    const place = placeAt(home.holder.record.id, home.definition.name, spot);
    node.record = Object.freeze({ id, kind, quantity, place, state: traits.state });
    this.#settle(node, home);
  }

  /** For traits that differ in secret fields alone. Unlike `put` it keeps the order of members, which clients can see. */
  setSecrets(node: ItemNode, traits: Traits): void {
    this.#journal?.noteItem(node, this.reason);
    unindex(node);
    addToTotals(node.home, 0, 0);
    node.traits = traits;
    node.record = Object.freeze({ ...node.record, state: traits.state });
    index(node);
  }

  /** A quantity of 0 destroys the item with its contents. */
  setQuantity(node: ItemNode, quantity: number): void {
    this.#journal?.noteItem(node, this.reason);
    if (quantity === 0) {
      const { home } = node;
      unlink(node);
      refillShortcuts(this, node, home);
      this.#forget(node);
      return;
    }
    unindex(node);
    addToTotals(node.home, times(node.traits.unitWeight, quantity - node.record.quantity), 0);
    if (node.home) node.home.units += quantity - node.record.quantity;
    const { id, kind, place, state } = node.record;
    node.record = Object.freeze({ id, kind, quantity, place, state });
    index(node);
  }

  setInventory(record: Inventory): InventoryNode {
    let node = this.inventories.get(record.id);
    this.#journal?.noteInventory(record.id, node?.record);
    if (node?.record.template !== record.template) {
      node = {
        record,
        load: 0,
        limit: undefined,
        count: 0,
        height: undefined,
        containers: [],
        stocks: new StockIndex(),
      };
      node.containers = createContainers(
        node,
        (this.catalog.template(record.template) as InventoryTemplate).containers,
      );
      this.inventories.set(record.id, node);
    }
    node.record = record;
    node.limit = toLimit(record.maxWeight);
    return node;
  }

  /** It must be empty. */
  deleteInventory(id: string): void {
    this.#journal?.noteInventory(id, this.inventories.get(id)?.record);
    this.inventories.delete(id);
  }

  /** Puts records in place as they are. Together with what stays, they must make a valid whole, in any order. */
  overwrite({ inventories, items }: Records): void {
    this.#overwriting = true;
    for (const id of items.keys()) {
      const node = this.items.get(id);
      if (node) this.lift(node);
    }
    for (const record of inventories.values()) if (record) this.setInventory(record);
    for (const [id, record] of items) this.#rewrite(id, record);
    for (const record of items.values()) {
      if (!record) continue;
      const { containers } = this.node(record.place.parent) as Node;
      const home = containers.find(({ definition }) => definition.name === record.place.container);
      this.#settle(this.items.get(record.id) as ItemNode, home as Container);
    }
    for (const [id, record] of inventories) if (!record) this.deleteInventory(id);
    this.#overwriting = false;
  }

  /** `overwrite` as a step of its own, which returns what it changed. */
  replace(records: Records, reason: string): readonly Change[] {
    let changes: readonly Change[] = [];
    this.reason = reason;
    this.attempt(
      () => this.overwrite(records),
      (_, journaled) => {
        changes = journaled();
        return true;
      },
    );
    return changes;
  }

  #idOf(count: number): string {
    return `${this.source.prefix}.${count.toString(36)}`;
  }

  #rewrite(id: string, record: Item | undefined): void {
    const node = this.items.get(id);
    if (!record) {
      if (node) this.#forget(node);
      return;
    }
    const unchanged = node?.record.state === record.state && node.traits;
    const traits =
      unchanged || traitsOf(this.catalog, this.catalog.definition(record.kind) as ItemDefinition, record.state);
    if (!node) {
      this.#createItem(record, traits);
      return;
    }
    [node.record, node.traits] = [record, traits];
  }

  #createItem(record: Item, traits: Traits): ItemNode {
    const { containers, maxWeight } = traits.definition;
    const limit = toLimit(maxWeight);
    const node: ItemNode = {
      record,
      traits,
      load: 0,
      limit,
      count: 0,
      height: undefined,
      containers: NO_CONTAINERS,
      home: undefined,
      root: undefined,
      memberAt: 0,
      waitingAt: NOT_WAITING,
    };
    if (containers.length > 0) this.#createContainers(node);
    this.items.set(record.id, node);
    this.#journal?.noteItem(node, this.reason);
    return node;
  }

  #createContainers(node: ItemNode): void {
    const { kind, containers } = node.traits.definition;
    node.containers = createContainers(node, containers);
    for (const container of node.containers) {
      if (!isWatched(this.catalog.fragmentsOf(kind), container.definition)) continue;
      this.refits.used = true;
      // The records that `overwrite` puts in place already have their sizes.
      container.beforeChange = () => this.#overwriting || this.refits.note(node);
    }
  }

  #settle(node: ItemNode, home: Container): void {
    this.#setRoot(node, home.holder.traits ? home.holder.root : home.holder);
    link(node, home);
  }

  #setRoot(node: ItemNode, root: InventoryNode | undefined): void {
    if (node.root === root) return;
    this.#leave(node);
    node.root = root;
    index(node);
    for (const { members } of node.containers) for (const child of members) this.#setRoot(child, root);
  }

  /** Unindexes an item and clears shortcuts to it. In `overwrite` the inventory's new record has the shortcuts. */
  #leave(node: ItemNode): void {
    this.#journal?.noteItem(node, this.reason);
    unindex(node);
    const inventory = node.root?.record;
    const { id } = node.record;
    if (this.#overwriting || !inventory || !pointsAt(inventory, id)) return;
    this.setInventory(repoint(inventory, (each) => (each === id ? undefined : each)));
  }

  #forget(node: ItemNode): void {
    this.#leave(node);
    this.items.delete(node.record.id);
    for (const { members } of node.containers) for (const child of members) this.#forget(child);
  }
}

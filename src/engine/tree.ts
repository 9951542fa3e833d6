import type { Catalog } from "../catalog/catalog.ts";
import type { InventoryTemplate, ItemDefinition } from "../catalog/definitions.ts";
import { isWatched } from "../catalog/derive.ts";
import type { Change, Records } from "./changes.ts";
import type { Container } from "./containers/container.ts";
import { createContainers } from "./containers/create.ts";
import { PendingRefits } from "./contents/pending-refits.ts";
import { Journal } from "./journal.ts";
import { addToTotals, index, link, unindex, unlink } from "./links.ts";
import { Locks } from "./locks.ts";
import { NO_CONTAINERS, newInventoryNode, newItemNode } from "./new-nodes.ts";
import type { InventoryNode, ItemNode, Node } from "./nodes.ts";
import { type Inventory, type Item, placeAt, type Spot } from "./records.ts";
import { refillShortcuts } from "./refill-shortcuts.ts";
import { pointsAt, repoint } from "./shortcuts.ts";
import { issueId, type Source } from "./source.ts";
import { Touches } from "./touches.ts";
import { type Traits, traitsOf } from "./traits.ts";
import { times, toLimit } from "./weight.ts";

/** Returns the id of the parcel. */
export type Send = (itemIds: readonly string[], owner: string | number, options: object) => string;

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
  /** In epoch milliseconds. */
  clock: () => number = () => Date.now();
  /** The id of the inventory that takes what has no place in this one. */
  inboxOf: (inventory: Inventory) => string | undefined = () => undefined;
  #journal: Journal | undefined;
  #overwriting = false;
  #now: number | undefined;
  /** False until the tree has had a station or an item with an `update` hook, so that other games pay nothing. */
  #updates = false;

  constructor(catalog: Catalog, source: Source) {
    this.catalog = catalog;
    this.source = source;
  }

  get inTransaction(): boolean {
    return this.#journal !== undefined;
  }

  get hasUpdates(): boolean {
    return this.#updates;
  }

  /** It stands still during a transaction. */
  get now(): number {
    if (!this.#journal) return this.clock();
    this.#now ??= this.clock();
    return this.#now;
  }

  /** For the rest of the open transaction. */
  set now(time: number) {
    this.#now = time;
  }

  node(id: string): Node | undefined {
    return this.items.get(id) ?? this.inventories.get(id);
  }

  newId(): string {
    for (;;) {
      const id = issueId(this.source);
      if (!this.node(id)) return id;
    }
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
        this.overwrite(journal.before(), journal.lifted);
        this.source.issued = idsIssued;
        this.refits.restore(refits);
        if (journal.undos) for (const undo of journal.undos.reverse()) undo();
      }
      this.#journal = outer;
      if (!outer) {
        this.refits.endTransaction();
        this.#now = undefined;
      }
    }
  }

  /** Calls back, newest first, if what the open attempt has done so far is rolled back. It must not throw. */
  onRollback(undo: () => void): void {
    this.#journal?.noteUndo(undo);
  }

  /** Has an item's `update` hooks run after the verb, or an inventory that is a station wake. */
  touch(node: Node): void {
    this.#touches?.note(node);
  }

  takeTouched(): ReadonlyMap<string, boolean> | undefined {
    return this.#journal?.touches?.take();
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
    this.#touches?.noteMoved(node);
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

  /** Gives an item that is lifted and empty another kind. */
  remake(node: ItemNode, traits: Traits, quantity: number): void {
    this.#journal?.noteItem(node, this.reason);
    const { id, place } = node.record;
    node.record = Object.freeze({ id, kind: traits.definition.kind, quantity, place, state: traits.state });
    node.traits = traits;
    this.#outfit(node);
  }

  /**
   * For traits of the same size and weight, or an item that is lifted. Unlike `put` it keeps the order of members, which
   * clients can see.
   */
  setInPlace(node: ItemNode, traits: Traits): void {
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
    this.#touches?.noteAround(node);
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
      const { containers, station } = this.catalog.template(record.template) as InventoryTemplate;
      this.#updates ||= station !== undefined;
      node = newInventoryNode(record, station);
      node.containers = createContainers(node, containers);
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

  /**
   * Puts records in place as they are. Together with what stays, they must make a valid whole, in any order. Those that
   * are to stay `lifted` come with the ids of their inventories.
   */
  overwrite({ inventories, items: given }: Records, lifted?: ReadonlyMap<string, string>): void {
    this.#overwriting = true;
    let items = given;
    for (const [id, record] of given) {
      const node = this.items.get(id);
      if (!node) continue;
      this.lift(node);
      if (!record || record.kind === node.record.kind) continue;
      // Another kind has other containers, into which even unchanged contents must be put.
      for (const child of node.containers.flatMap(({ members }) => members)) {
        if (given.has(child.record.id)) continue;
        items = (items === given ? new Map(given) : (items as Map<string, Item | undefined>)).set(
          child.record.id,
          child.record,
        );
        this.lift(child);
      }
    }
    for (const record of inventories.values()) if (record) this.setInventory(record);
    for (const [id, record] of items) this.#rewrite(id, record);
    for (const record of items.values()) {
      if (!record) continue;
      if (lifted?.has(record.id)) {
        this.#setRoot(this.items.get(record.id) as ItemNode, this.inventories.get(lifted.get(record.id) as string));
        continue;
      }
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

  get #touches(): Touches | undefined {
    if (!this.#updates || this.#overwriting || !this.#journal) return undefined;
    this.#journal.touches ??= new Touches();
    return this.#journal.touches;
  }

  #rewrite(id: string, record: Item | undefined): void {
    const node = this.items.get(id);
    if (!record) {
      if (node) this.#forget(node);
      return;
    }
    const sameKind = node?.record.kind === record.kind;
    const unchanged = sameKind && node.record.state === record.state && node.traits;
    const traits =
      unchanged || traitsOf(this.catalog, this.catalog.definition(record.kind) as ItemDefinition, record.state);
    if (!node) {
      this.#createItem(record, traits);
      return;
    }
    [node.record, node.traits] = [record, traits];
    if (!sameKind) this.#outfit(node);
  }

  #createItem(record: Item, traits: Traits): ItemNode {
    const node = newItemNode(record, traits);
    this.#outfit(node);
    this.items.set(record.id, node);
    this.#journal?.noteItem(node, this.reason);
    return node;
  }

  /** Gives an empty item what its kind has. */
  #outfit(node: ItemNode): void {
    const { kind, containers, maxWeight } = node.traits.definition;
    this.#updates ||= node.traits.updates;
    node.limit = toLimit(maxWeight);
    node.containers = containers.length > 0 ? createContainers(node, containers) : NO_CONTAINERS;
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
    this.#touches?.noteMoved(node);
  }

  #setRoot(node: ItemNode, root: InventoryNode | undefined): void {
    if (node.root === root) return;
    this.#leave(node);
    node.root = root;
    this.#touches?.note(node);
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

import { descendantsOf, type ItemNode, type Node } from "./nodes.ts";

/** The items whose `update` hooks are to run after the verb, and the stations that are to wake. */
export class Touches {
  #touched: Map<string, boolean> | undefined;

  note(node: Node, contentsChanged = false): void {
    if (node.traits ? node.traits.updates : node.station) this.#add(node.record.id, contentsChanged);
  }

  /** An item, and all that holds it. */
  noteAround(node: ItemNode): void {
    this.note(node);
    for (let holder = node.home?.holder; holder; holder = holder.home?.holder) this.note(holder, true);
  }

  /** A bag's contents are visited only if it enters or leaves a container that has rates. */
  noteMoved(node: ItemNode): void {
    this.noteAround(node);
    if (node.count === 0) return;
    let rated = node.home;
    while (rated && !rated.definition.rates) rated = rated.holder.home;
    if (rated) for (const inside of descendantsOf(node.containers)) this.note(inside);
  }

  /** Their ids, each with whether its contents have changed. It then starts afresh. */
  take(): ReadonlyMap<string, boolean> | undefined {
    const touched = this.#touched;
    this.#touched = undefined;
    return touched;
  }

  absorb(part: Touches): void {
    if (part.#touched) for (const [id, contentsChanged] of part.#touched) this.#add(id, contentsChanged);
  }

  #add(id: string, contentsChanged: boolean): void {
    this.#touched ??= new Map();
    this.#touched.set(id, contentsChanged || this.#touched.get(id) === true);
  }
}

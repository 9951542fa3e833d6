// A best-first search through bags. It passes over whole runs of them by the bounds that their tries have memoized.
import { BagTrie } from "../containers/bag-trie.ts";
import { Container } from "../containers/container.ts";
import type { ItemNode, Level } from "../nodes.ts";

export const NEVER = Number.POSITIVE_INFINITY;

/** A cost is a score times this, plus a depth. It is more than items can nest. */
const DEPTHS = 64;

/** What a search looks for. Answers are memoized, so they must depend on nothing outside the container or bag. */
export interface Query {
  /** Equal for queries that give the same answers. */
  readonly key: string;
  /** A whole number from 0, the lower the better, or `NEVER` for a container that is of no use. */
  score(container: Container): number;
  /** False rules out a container or a bag with all that is inside it. */
  enters?(level: Level): boolean;
  /** One that finds all that this one does, and that many queries share. What it rules out is not visited again. */
  readonly broader?: Query;
  /** Containers to pass over, with all that is inside them. Memos ignore them, so they are no part of the key. */
  readonly closed?: ReadonlySet<Part> | undefined;
}

/** A container stands for itself and its bags. */
type Part = Container | BagTrie | ItemNode;

/** Hands out the containers of a part, the cheapest first. It looks into the part only when it is asked for one. */
interface Cursor {
  /** A lower bound on the cost of the next container. */
  cost: number;
  readonly depth: number;
  readonly part: Part;
  /** In reading order. A container's own cursor, which has none, comes before that of its bags. */
  inner: Cursor[] | undefined;
}

const LEAF: Cursor[] = [];

/**
 * The containers that a query finds among some and in the `auto` containers of their bags: by score, then outer ones
 * first, then in reading order. While it runs, no bag may come or go, and no score may fall.
 */
export function* bestFirst(containers: readonly Container[], query: Query): Generator<Container, undefined> {
  const cursors = cursorsFor(containers, 0, 0, query);
  for (let cursor = cheapest(cursors); cursor; cursor = cheapest(cursors)) {
    const container = advance(cursor, query);
    if (container) yield container;
  }
}

/** Returns nothing if the cursor's bound was too low, and raises it. */
function advance(cursor: Cursor, query: Query): Container | undefined {
  const { cost, depth, part } = cursor;
  if (cursor.inner === LEAF) {
    cursor.cost = NEVER;
    return part as Container;
  }
  if (!cursor.inner) {
    cursor.cost = lowestCost(part, query) + depth;
    if (cursor.cost > cost) return undefined;
    cursor.inner = open(cursor, query);
  }
  const next = cheapest(cursor.inner);
  const container = next?.cost === cursor.cost ? advance(next, query) : undefined;
  cursor.cost = cheapest(cursor.inner)?.cost ?? NEVER;
  return container;
}

function open({ cost, depth, part }: Cursor, query: Query): Cursor[] {
  if (part instanceof BagTrie) return cursorsFor(part.children, depth, cost, query);
  if (!(part instanceof Container)) return cursorsFor(part.containers.filter(isAuto), depth + 1, cost, query);
  const own = { cost: query.score(part) * DEPTHS + depth, depth, part, inner: LEAF };
  return [own, ...cursorsFor([part.bagTrie], depth, cost, query)];
}

/** No part costs less than `floor`, so those after the first that costs just that can wait to be looked at. */
function cursorsFor(parts: readonly (Part | undefined)[], depth: number, floor: number, query: Query): Cursor[] {
  const cursors: Cursor[] = [];
  let cost = NEVER;
  for (const part of parts) {
    if (!part || query.closed?.has(part)) continue;
    if (cost > floor) cost = lowestCost(part, query) + depth;
    if (cost < NEVER) cursors.push({ cost, depth, part, inner: undefined });
  }
  return cursors;
}

/** Of equals, the first. */
function cheapest(cursors: readonly Cursor[]): Cursor | undefined {
  let best: Cursor | undefined;
  for (const cursor of cursors) if (cursor.cost < (best?.cost ?? NEVER)) best = cursor;
  return best;
}

/** With depths counted from the part, so that it holds wherever the part is moved. */
function lowestCost(part: Part | undefined, query: Query): number {
  if (!part) return NEVER;
  let cost = NEVER;
  if (part instanceof BagTrie) {
    const known = part.recall(query.key);
    if (known !== undefined) return known;
    if (query.broader && lowestCost(part, query.broader) === NEVER) return NEVER;
    // Nothing in a bag costs less than 1.
    for (const child of part.children) if (cost > 1) cost = Math.min(cost, lowestCost(child, query));
    return part.memoize(query.key, cost);
  }
  if (query.enters?.(part) === false) return NEVER;
  if (part instanceof Container) return Math.min(query.score(part) * DEPTHS, lowestCost(part.bagTrie, query));
  for (const container of part.containers) if (isAuto(container)) cost = Math.min(cost, lowestCost(container, query));
  return cost + 1;
}

export function isAuto({ definition }: Container): boolean {
  return definition.auto;
}

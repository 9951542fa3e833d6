import { contextKeys, meets } from "../catalog/conditions.ts";
import type { LootCondition, LootContext, LootEntry } from "../catalog/definitions.ts";
import type { Random } from "../catalog/random.ts";

/**
 * Entries in a balanced tree of sums, so that a draw takes one path down it. Weight and luck are summed apart, so one
 * tree serves every luck. It never changes: taking an entry out copies that path.
 */
export type WeightTree = LootEntry | Branch;

interface Branch {
  readonly weight: number;
  readonly luck: number;
  readonly left: WeightTree;
  readonly right: WeightTree;
}

export function weightOf(tree: WeightTree, luck: number): number {
  return tree.weight + luck * (tree.luck ?? 0);
}

/** Draws from a tree that has weight. Returns the entry, and the tree for the next draw. */
export function drawFrom(
  tree: WeightTree,
  luck: number,
  unique: boolean,
  random: Random,
): [LootEntry, WeightTree | undefined] {
  const passed: WeightTree[] = [];
  let point = random() * weightOf(tree, luck);
  let node = tree;
  while ("left" in node) {
    const leftWeight = weightOf(node.left, luck);
    // Rounding can carry the point past the end, where it must not land on an entry with no weight.
    const goesLeft = point < leftWeight || weightOf(node.right, luck) === 0;
    if (unique) passed.push(goesLeft ? node.right : node.left);
    if (!goesLeft) point -= leftWeight;
    node = goesLeft ? node.left : node.right;
  }
  if (!unique) return [node, tree];
  // Summing what is left, unlike subtracting what went, keeps small weights beside a huge one.
  return [node, passed.length > 0 ? passed.reduceRight(branch) : undefined];
}

function branch(left: WeightTree, right: WeightTree): WeightTree {
  return { weight: left.weight + right.weight, luck: (left.luck ?? 0) + (right.luck ?? 0), left, right };
}

function join(trees: readonly WeightTree[], from = 0, to = trees.length): WeightTree {
  const middle = (from + to) >>> 1;
  return middle === from ? (trees[from] as WeightTree) : branch(join(trees, from, middle), join(trees, middle, to));
}

type TreeFinder = (context: LootContext) => WeightTree | undefined;

const finders = new WeakMap<readonly LootEntry[], TreeFinder>();

/** How many context keys a pool caches. A miss costs a test of each distinct condition. */
const MAX_CACHED_CONTEXTS = 256;

/** The entries whose conditions a context meets, if there are any. The list must not change afterwards. */
export function weightTreeFor(entries: readonly LootEntry[], context: LootContext): WeightTree | undefined {
  let find = finders.get(entries);
  if (!find) {
    find = finderOf(entries);
    finders.set(entries, find);
  }
  return find(context);
}

function finderOf(entries: readonly LootEntry[]): TreeFinder {
  const byCondition = new Map<string, { when: LootCondition; members: LootEntry[] }>();
  for (const entry of entries) {
    const { when = {} } = entry;
    const text = JSON.stringify(when);
    const group = byCondition.get(text) ?? { when, members: [] };
    group.members.push(entry);
    byCondition.set(text, group);
  }
  const groups = [...byCondition.values()].map(({ when, members }) => ({ when, tree: join(members) }));
  const keyOf = contextKeys(groups.map(({ when }) => when));
  const cache = new Map<string, WeightTree | undefined>();
  return (context) => {
    const key = keyOf(context);
    if (!cache.has(key)) {
      if (cache.size === MAX_CACHED_CONTEXTS) cache.delete(cache.keys().next().value as string);
      const met = groups.filter(({ when }) => meets(context, when)).map(({ tree }) => tree);
      cache.set(key, met.length > 0 ? join(met) : undefined);
    }
    return cache.get(key);
  };
}

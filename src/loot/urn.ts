import type { LootCondition, LootContext, LootEntry } from "../catalog/definitions.ts";
import type { Random } from "../catalog/random.ts";
import { contextKeys, meets } from "./context.ts";

/**
 * Entries in a balanced tree of sums, so that a draw takes one path down it. Weight and luck are summed apart, so one
 * tree serves every luck. It never changes: taking an entry out copies that path.
 */
export type Urn = LootEntry | Fork;

interface Fork {
  readonly weight: number;
  readonly luck: number;
  readonly left: Urn;
  readonly right: Urn;
}

export function weightOf(urn: Urn, luck: number): number {
  return urn.weight + luck * (urn.luck ?? 0);
}

/** Draws from an urn that has weight. Returns the entry, and the urn for the next draw. */
export function drawFrom(urn: Urn, luck: number, unique: boolean, random: Random): [LootEntry, Urn | undefined] {
  const passed: Urn[] = [];
  let point = random() * weightOf(urn, luck);
  let node = urn;
  while ("left" in node) {
    const leftWeight = weightOf(node.left, luck);
    // Rounding can carry the point past the end, where it must not land on an entry with no weight.
    const goesLeft = point < leftWeight || weightOf(node.right, luck) === 0;
    if (unique) passed.push(goesLeft ? node.right : node.left);
    if (!goesLeft) point -= leftWeight;
    node = goesLeft ? node.left : node.right;
  }
  if (!unique) return [node, urn];
  // Summing what is left, unlike subtracting what went, keeps small weights beside a huge one.
  return [node, passed.length > 0 ? passed.reduceRight(fork) : undefined];
}

function fork(left: Urn, right: Urn): Urn {
  return { weight: left.weight + right.weight, luck: (left.luck ?? 0) + (right.luck ?? 0), left, right };
}

function join(urns: readonly Urn[], from = 0, to = urns.length): Urn {
  const middle = (from + to) >>> 1;
  return middle === from ? (urns[from] as Urn) : fork(join(urns, from, middle), join(urns, middle, to));
}

type UrnFinder = (context: LootContext) => Urn | undefined;

const finders = new WeakMap<readonly LootEntry[], UrnFinder>();

/** How many sorts of context a pool remembers. A further one costs a test of each distinct condition. */
const MOST_REMEMBERED = 256;

/** The entries whose conditions a context meets, if there are any. The list must not change afterwards. */
export function urnFor(entries: readonly LootEntry[], context: LootContext): Urn | undefined {
  let find = finders.get(entries);
  if (!find) {
    find = finderOf(entries);
    finders.set(entries, find);
  }
  return find(context);
}

function finderOf(entries: readonly LootEntry[]): UrnFinder {
  const byCondition = new Map<string, { when: LootCondition; members: LootEntry[] }>();
  for (const entry of entries) {
    const { when = {} } = entry;
    const text = JSON.stringify(when);
    const group = byCondition.get(text) ?? { when, members: [] };
    group.members.push(entry);
    byCondition.set(text, group);
  }
  const groups = [...byCondition.values()].map(({ when, members }) => ({ when, urn: join(members) }));
  const keyOf = contextKeys(groups.map(({ when }) => when));
  const remembered = new Map<string, Urn | undefined>();
  return (context) => {
    const key = keyOf(context);
    if (!remembered.has(key)) {
      if (remembered.size === MOST_REMEMBERED) remembered.delete(remembered.keys().next().value as string);
      const met = groups.filter(({ when }) => meets(context, when)).map(({ urn }) => urn);
      remembered.set(key, met.length > 0 ? join(met) : undefined);
    }
    return remembered.get(key);
  };
}

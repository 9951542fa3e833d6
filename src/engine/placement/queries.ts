// What the verbs look for among many bags. Each container that is scored counts as searched.
import type { Container } from "../containers/container.ts";
import { OrderedList } from "../containers/ordered-list.ts";
import type { InventoryNode, Level } from "../nodes.ts";
import type { Stock } from "../stock.ts";
import type { Traits } from "../traits.ts";
import type { Tree } from "../tree.ts";
import { type Nanograms, plus } from "../weight.ts";
import { NEVER, type Query } from "./best-first.ts";
import { isEquipment } from "./reach.ts";

function where(tree: Tree, key: string, test: (container: Container) => boolean): Query {
  return {
    key,
    score(container) {
      tree.searched++;
      return test(container) ? 0 : NEVER;
    },
  };
}

/** Containers that accept an item, have space for it at some rotation, and can bear a weight. */
export function spaceFor(tree: Tree, traits: Traits, weight: Nanograms): Query {
  const { shapeKey, definition } = traits;
  const fits = (container: Container): boolean =>
    !isEquipment(container) &&
    container.unitsLeft() > 0 &&
    container.firstFit(traits, { turning: "upright" }) !== undefined;
  const { key, score } = where(
    tree,
    `space ${shapeKey} ${weight} ${definition.kind}`,
    (each) => each.accepts(traits) && fits(each),
  );
  const enters = ({ limit, load }: Level): boolean =>
    limit === undefined || weight === 0 || plus(load, weight) <= limit;
  return { key, score, enters, broader: where(tree, `shape ${shapeKey}`, fits) };
}

/** The index is read afresh for each container, as a stack that has just been topped up is out of it until then. */
export function openStacksOf(tree: Tree, { stocks }: InventoryNode, stackKey: string): Query {
  return where(tree, `open ${stackKey}`, (container) => {
    if (container.unitsLeft() === 0 || !stocks.openStacks.get(stackKey)?.lots.has(container)) return false;
    const last = container instanceof OrderedList ? container.last : undefined;
    return !last || (last.traits.stackKey === stackKey && last.record.quantity < last.traits.maxStack);
  });
}

export function onlyPreferred(tree: Tree, query: Query): Query {
  return {
    ...query,
    key: `preferred ${query.key}`,
    score: (container) => (container.definition.preferred ? query.score(container) : NEVER),
    broader: where(tree, "preferred", ({ definition }) => definition.preferred === true),
  };
}

/** The containers of bags whose fragments decide what they weigh with their contents. */
export function weighing(tree: Tree): Query {
  return where(tree, "weighing", ({ holder }) => holder.traits?.totalWeight !== undefined);
}

export function anyOf(tree: Tree, kind: string, { lots }: Stock): Query {
  return where(tree, `any ${kind}`, (container) => lots.has(container));
}

export function orderedWith(tree: Tree, kind: string, { lots }: Stock): Query {
  return where(tree, `ordered ${kind}`, (container) => container instanceof OrderedList && lots.has(container));
}

/** Scores a container by its smallest stack in a stock, which `name` stands for. Worn items and ordered lists are left out. */
export function smallestOf(tree: Tree, name: string, { lots }: Stock): Query {
  return {
    key: `smallest ${name}`,
    score(container) {
      tree.searched++;
      const smallest = container.units > 0 ? lots.get(container)?.stacks.first : undefined;
      if (!smallest || isEquipment(container) || container instanceof OrderedList) return NEVER;
      return smallest.record.quantity - 1;
    },
  };
}

import type { Records } from "../../engine/changes.ts";
import { descendantsOf } from "../../engine/nodes.ts";
import type { ContainerPlace, Item } from "../../engine/records.ts";
import type { Tree } from "../../engine/tree.ts";
import { takesUnits } from "../../verbs/access.ts";
import type { ClientSideOf } from "../../verbs/define-verb.ts";
import type { craft } from "./craft.ts";
import { RecipeChecks } from "./recipe-checks.ts";

/** Keeps the checks of every place that a client has asked about, for as long as the place is in view. */
export class CraftingClient {
  readonly verbs: readonly ClientSideOf<typeof craft>[] = [
    {
      name: "craft",
      actsOn: ({ changesOf }, { recipe, place, times, using }) =>
        changesOf((tx) => tx.craft(recipe, place, { times, using }))
          .filter(takesUnits)
          .map(({ item }) => item.id),
    },
  ];
  /** By parent and container. */
  readonly #places = new Map<string, RecipeChecks>();

  /** Undefined for a place that does not exist, and inside a dry run, whose tree is not the one that was checked. */
  at(tree: Tree, place: ContainerPlace): RecipeChecks | undefined {
    const holder = tree.node(place?.parent);
    const container = holder?.containers.find(({ definition }) => definition.name === place.container);
    if (tree.inTransaction || !holder || (!container && place.container !== undefined)) return undefined;
    const key = `${container?.order} ${place.parent}`;
    const known = this.#places.get(key);
    const checks = known?.tree === tree ? known : new RecipeChecks(tree, place.parent);
    this.#places.set(key, checks);
    checks.update({ holder, container });
    return checks;
  }

  edited(tree: Tree, before: Records): void {
    if (this.#places.size === 0) return;
    const kinds = kindsChanged(tree, before);
    for (const [key, checks] of this.#places) {
      if (tree.node(checks.parent)) checks.invalidate(kinds);
      else this.#places.delete(key);
    }
  }
}

/** The kinds of which any place may now have more or fewer to craft with. */
function kindsChanged(tree: Tree, before: Records): Set<string> {
  const kinds = new Set<string>();
  const add = (record: Item | undefined): void => {
    if (!record) return;
    kinds.add(record.kind);
    // Only an empty bag can be spent.
    const bag = tree.items.get(record.place.parent);
    if (bag) kinds.add(bag.record.kind);
  };
  for (const [id, record] of before.items) {
    const node = tree.items.get(id);
    add(record);
    add(node?.record);
    // A bag takes its contents into reach, or out of it.
    if (node?.count) for (const inside of descendantsOf(node.containers)) kinds.add(inside.record.kind);
  }
  return kinds;
}

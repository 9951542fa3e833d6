import type { Catalog } from "../../catalog/catalog.ts";
import type { Bonuses, ContainerDefinition, ItemDefinition, ItemState, Size } from "../../catalog/definitions.ts";
import { bonusesOf } from "../../catalog/derive.ts";
import type { ContainedItem } from "../../catalog/fragment.ts";
import { homeOf, type ItemNode, weightOf } from "../nodes.ts";
import { toGrams } from "../weight.ts";

/** An item as hooks see it. What they do not read is not worked out. */
export class NestedView implements ContainedItem {
  readonly definition: ItemDefinition;
  readonly quantity: number;
  readonly state: ItemState;
  readonly size: Size;
  readonly #catalog: Catalog;
  readonly #node: ItemNode;
  #contents: readonly NestedView[] | undefined;

  constructor(catalog: Catalog, node: ItemNode) {
    this.definition = node.traits.definition;
    this.quantity = node.record.quantity;
    this.state = node.record.state;
    this.size = node.traits.size;
    this.#catalog = catalog;
    this.#node = node;
  }

  get container(): ContainerDefinition {
    return homeOf(this.#node).definition;
  }

  get contents(): readonly NestedView[] {
    this.#contents ??= Object.freeze(
      this.#node.containers.flatMap((each) => each.inOrder().map((node) => new NestedView(this.#catalog, node))),
    );
    return this.#contents;
  }

  get weight(): number {
    return toGrams(weightOf(this.#node));
  }

  get bonuses(): Bonuses {
    return bonusesOf(this.#catalog.fragmentsOf(this.definition.kind), this);
  }
}

import type { z } from "zod";
import type { Catalog } from "./catalog.ts";
import type {
  AuthoredItem,
  Bonuses,
  Capabilities,
  ContainerDefinition,
  ItemDefinition,
  ItemState,
  LootContext,
  Size,
} from "./definitions.ts";
import type { References } from "./formats/references.ts";
import type { TemplateId } from "./names.ts";
import type { Random } from "./random.ts";
import type { TimeHooks } from "./time-hooks.ts";

/** zod is passed to formats, so that a fragment shared with the browser does not bring zod there. */
export type Zod = typeof z;

/** What `create` makes an item's first state from. */
export interface CreateContext {
  readonly definition: ItemDefinition;
  readonly catalog: Catalog;
  /** What the caller gave, and what earlier fragments made. */
  readonly state: ItemState;
  /** Seeded from the item's seed, separately for each fragment. */
  readonly random: Random;
  /** That of the loot roll, or what the caller of `add` gave. It is empty if there is none. */
  readonly context: LootContext;
}

export type RollDefinitions = Pick<Catalog, "rarities" | "affixes">;

export interface ItemLocation {
  readonly inventory: { readonly id: string; readonly template: TemplateId; readonly belongsTo: string | null };
  readonly container: ContainerDefinition;
}

/** An item's move into another container. If its bag carries it to another inventory, the container stays the same. */
export interface Transfer {
  /** Undefined for an item that is being made. */
  readonly from: ItemLocation | undefined;
  readonly to: ItemLocation;
}

/** An item with what it holds, as the hooks that read contents see it. It is valid only during the call. */
export interface NestedItem<State = ItemState> {
  readonly definition: ItemDefinition;
  readonly quantity: number;
  readonly state: State;
  /** What lies directly in its containers, in reading order. */
  readonly contents: readonly ContainedItem[];
}

export interface ContainedItem extends NestedItem {
  /** The container that it lies in. */
  readonly container: ContainerDefinition;
  /** These three take its own contents into account. The weight is of the whole stack, in grams. */
  readonly size: Size;
  readonly weight: number;
  readonly bonuses: Bonuses;
}

/** Hooks that see what an item holds. They run again whenever that changes, at any depth. */
export interface ContentsHooks<Settings = unknown, State = unknown> {
  /** Whether a change in one of the item's own containers can matter. Default: true. */
  watches?(settings: Settings, container: ContainerDefinition): boolean;
  /** The chain starts with what the fragments' own `size` hooks give. */
  size?(settings: Settings, previous: Size, item: NestedItem<State>): Size;
  /** Of the item together with its contents, in grams. */
  weight?(settings: Settings, previous: number, item: NestedItem<State>): number;
  /** It follows this fragment's own `bonuses` hook in that chain. */
  bonuses?(settings: Settings, previous: Bonuses, item: NestedItem<State>): Bonuses;
  /** A message refuses the combination, with the code `conflict`. */
  conflict?(settings: Settings, item: NestedItem<State>): string | undefined;
}

/**
 * A capability that definitions list under `tags`.
 *
 * From `capabilities` on, each hook is a link in a chain: it takes the value so far and returns the next, in the
 * order in which the fragments were passed, built-in ones first. Hooks must be pure, as clients run them too.
 */
export interface Fragment<Settings = unknown, State = unknown> extends TimeHooks<Settings, State> {
  readonly tag: string;
  /** The format of what an author writes under the tag. Its output must be plain JSON: clients receive it. */
  settings(z: Zod, references: References): z.ZodType<Settings>;
  /** A `z.object` of the fields of an item's state that are this fragment's. Every write is checked against it. */
  state?(z: Zod): z.ZodType<State>;
  /**
   * By field, a format for the values that a kind's settings allow. It binds what is written from now on: an item that
   * is outside it still loads, and may be changed in any way that takes it no farther out.
   */
  stateLimits?(
    z: Zod,
    settings: Settings,
    context: RollDefinitions & { readonly definition: ItemDefinition },
  ): { readonly [Field in keyof NoInfer<State>]?: z.ZodType };
  /** Those of its fields that no client can learn. Whoever sees an item sees the others. */
  readonly serverOnly?: readonly string[];
  /**
   * By field, what a value adds to an item's worth. The lowest worth is spent first. A plain, new item has 0, wear takes
   * off up to 1, and a field that is set and not listed here adds 10.
   */
  readonly worth?: {
    readonly [Field in keyof NoInfer<State>]?: (
      settings: Settings,
      value: NonNullable<NoInfer<State>[Field]>,
      catalog: Catalog,
    ) => number;
  };
  /** A new item's fields. What the caller of `add` gives wins over them. */
  create?(settings: Settings, context: CreateContext): Partial<State>;
  /** What every item of the definition can do. Return only the values to change. */
  capabilities?(settings: Settings, previous: Capabilities): Partial<Capabilities>;
  /** Before rotation. */
  size?(settings: Settings, previous: Size, state: State): Size;
  /** Of one unit, in grams. */
  weight?(settings: Settings, previous: number, state: State): number;
  maxStack?(settings: Settings, previous: number, state: State): number;
  /**
   * Whether it merges with others of the same kind and state. Others merge only by `mergedFields`. The chain starts
   * with false for an item that can have `serverOnly` fields, as a merge shows that two stacks' secrets are equal.
   */
  canStack?(settings: Settings, previous: boolean, state: State): boolean;
  canEnter?(settings: Settings, previous: boolean, state: State, transfer: Transfer): boolean;
  canLeave?(settings: Settings, previous: boolean, state: State, transfer: Transfer): boolean;
  /** What it gives while it is worn or in hand. */
  bonuses?(settings: Settings, previous: Bonuses, state: State): Bonuses;
  /** What its items give together. It runs once for an inventory, with those that are worn, in hand or attached to one. */
  jointBonuses?(
    items: readonly { readonly settings: Settings; readonly item: NestedItem<State> }[],
    previous: Bonuses,
    catalog: Catalog,
  ): Bonuses;
  readonly contents?: ContentsHooks<Settings, State>;
}

export type StateOf<F> = F extends Fragment<infer _, infer State> ? State : never;

export function defineFragment<Settings, State = ItemState>(
  fragment: Fragment<Settings, State> & {
    readonly serverOnly?: readonly NoInfer<keyof State & string>[];
    readonly mergedFields?: readonly NoInfer<keyof State & string>[];
  },
): Fragment<Settings, State> {
  return Object.freeze(fragment);
}

/** What a definition's author wrote for a fragment, or undefined if the definition lacks it. */
export function settingsOf<Settings>(
  definition: AuthoredItem,
  fragment: Pick<Fragment<Settings>, "tag" | "settings">,
): Settings | undefined {
  return Object.hasOwn(definition.tags, fragment.tag) ? (definition.tags[fragment.tag] as Settings) : undefined;
}

export function capabilitiesOf(definition: AuthoredItem, fragments: readonly Fragment[]): Capabilities {
  let previous: Capabilities = { maxStack: 1, containers: [], maxWeight: null, equipSlots: [], blocksSlots: [] };
  for (const fragment of fragments) {
    const settings = settingsOf(definition, fragment);
    if (settings !== undefined) previous = { ...previous, ...fragment.capabilities?.(settings, previous) };
  }
  return previous;
}

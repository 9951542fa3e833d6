import { BUILT_IN_TEMPLATES, CORPSE_OF, corpseTemplate } from "./built-in-templates.ts";
import type {
  Affix,
  Bonuses,
  InventoryTemplate,
  ItemDefinition,
  ItemSet,
  ItemState,
  LootTable,
  Migration,
  Rarity,
  Recipe,
  ShopDefinition,
  Size,
  Spawner,
} from "./definitions.ts";
import { bonusesOf, type Derived, derive, type FragmentChain, rememberedOf } from "./derive.ts";
import { familyOf, kindsByFamily } from "./filter.ts";
import { type Fragment, type RollDefinitions, settingsOf } from "./fragment.ts";
import { DEFAULT_NAME_FORMAT, formatName } from "./item-name.ts";
import { deepFreeze, quote } from "./json.ts";
import type {
  AffixId,
  ItemSetId,
  Kind,
  KindFilter,
  LootTableId,
  OrText,
  RecipeId,
  ShopId,
  TemplateId,
} from "./names.ts";
import { namingOf } from "./naming.ts";

/** A fragment's state format, behind an interface with no zod in it. */
export interface StateRules {
  readonly fields: readonly string[];
  /** The fragment's fields as its format reads them, or what is wrong with them. */
  parse(state: Readonly<Record<string, unknown>>): Record<string, unknown> | string;
  /** What is wrong with the fields that a write gives, by the fragment's `stateLimits`. Empty if nothing is. */
  checkLimits(definition: ItemDefinition, rolls: RollDefinitions, written: ItemState, previous: ItemState): string;
}

export interface CatalogContents {
  readonly items: readonly ItemDefinition[];
  readonly templates: readonly InventoryTemplate[];
  readonly rarities: readonly Rarity[];
  readonly affixes: readonly Affix[];
  readonly sets: readonly ItemSet[];
  readonly recipes: readonly Recipe[];
  readonly fragments: readonly Fragment[];
  readonly nameFormat?: string;
  // A client's catalog has none of the rest.
  readonly lootTables?: readonly LootTable[];
  readonly shops?: readonly ShopDefinition[];
  readonly spawners?: readonly Spawner[];
  readonly publicTags?: readonly string[];
  readonly renamedKinds?: ReadonlyMap<string, string>;
  readonly renamedTemplates?: ReadonlyMap<string, string>;
  readonly renamedLootTables?: ReadonlyMap<string, string>;
  readonly renamedSpawners?: ReadonlyMap<string, string>;
  readonly migrations?: ReadonlyMap<string, Migration>;
  readonly stateRules?: ReadonlyMap<string, StateRules>;
}

/** An item, a world item, or anything else with a kind and a state. */
export interface ItemLike {
  readonly kind: Kind;
  readonly state: ItemState;
}

/** All validated definitions. It never changes, so every room of a process can share one. */
export class Catalog implements CatalogContents {
  readonly items: readonly ItemDefinition[];
  readonly templates: readonly InventoryTemplate[];
  readonly rarities: readonly Rarity[];
  readonly affixes: readonly Affix[];
  readonly sets: readonly ItemSet[];
  readonly recipes: readonly Recipe[];
  readonly fragments: readonly Fragment[];
  readonly lootTables: readonly LootTable[];
  readonly shops: readonly ShopDefinition[];
  readonly spawners: readonly Spawner[];
  /** The word order of `nameOf`. */
  readonly nameFormat: string;
  /** The game's own tags that clients receive. */
  readonly publicTags: readonly string[];
  /** Each former kind, with the kind that it is now. */
  readonly renamedKinds: ReadonlyMap<string, string>;
  readonly renamedTemplates: ReadonlyMap<string, string>;
  readonly renamedLootTables: ReadonlyMap<string, string>;
  readonly renamedSpawners: ReadonlyMap<string, string>;
  readonly migrations: ReadonlyMap<string, Migration>;
  /** By tag. */
  readonly stateRules: ReadonlyMap<string, StateRules>;
  readonly #kindNumbers: ReadonlyMap<string, number>;
  readonly #templates: Map<string, InventoryTemplate>;
  readonly #lootTables: ReadonlyMap<string, LootTable>;
  readonly #sets: ReadonlyMap<string, ItemSet>;
  readonly #recipes: ReadonlyMap<string, Recipe>;
  readonly #shops: ReadonlyMap<string, ShopDefinition>;
  readonly #affixes: ReadonlyMap<string, Affix>;
  readonly #chains = new Map<string, FragmentChain>();
  #families: ReadonlyMap<string, readonly Kind[]> | undefined;

  constructor(contents: CatalogContents) {
    this.items = deepFreeze(contents.items);
    this.templates = deepFreeze(contents.templates);
    this.rarities = deepFreeze(contents.rarities);
    this.affixes = deepFreeze(contents.affixes);
    this.sets = deepFreeze(contents.sets);
    this.recipes = deepFreeze(contents.recipes);
    this.fragments = Object.freeze([...contents.fragments]);
    this.lootTables = deepFreeze(contents.lootTables ?? []);
    this.shops = deepFreeze(contents.shops ?? []);
    this.spawners = deepFreeze(contents.spawners ?? []);
    this.nameFormat = contents.nameFormat ?? DEFAULT_NAME_FORMAT;
    this.publicTags = Object.freeze([...(contents.publicTags ?? [])]);
    this.renamedKinds = contents.renamedKinds ?? new Map();
    this.renamedTemplates = contents.renamedTemplates ?? new Map();
    this.renamedLootTables = contents.renamedLootTables ?? new Map();
    this.renamedSpawners = contents.renamedSpawners ?? new Map();
    this.migrations = contents.migrations ?? new Map();
    this.stateRules = contents.stateRules ?? new Map();
    this.#kindNumbers = new Map(this.items.map(({ kind }, index) => [kind, index]));
    this.#templates = new Map([...BUILT_IN_TEMPLATES, ...this.templates].map((template) => [template.id, template]));
    this.#lootTables = new Map(this.lootTables.map((table) => [table.id, table]));
    this.#sets = new Map(this.sets.map((set) => [set.id, set]));
    this.#recipes = new Map(this.recipes.map((recipe) => [recipe.id, recipe]));
    this.#shops = new Map(this.shops.map((shop) => [shop.id, shop]));
    this.#affixes = new Map(this.affixes.map((affix) => [affix.id, affix]));
    Object.freeze(this);
  }

  definition(kind: OrText<Kind>): ItemDefinition | undefined {
    return this.items[this.kindNumber(kind)];
  }

  template(id: OrText<TemplateId>): InventoryTemplate | undefined {
    const known = this.#templates.get(id);
    if (known || !String(id).startsWith(CORPSE_OF)) return known;
    const living = this.templates.find((template) => CORPSE_OF + template.id === id);
    return living && this.#templates.set(id, corpseTemplate(living)).get(id);
  }

  lootTable(id: OrText<LootTableId>): LootTable | undefined {
    return this.#lootTables.get(id);
  }

  set(id: OrText<ItemSetId>): ItemSet | undefined {
    return this.#sets.get(id);
  }

  recipe(id: OrText<RecipeId>): Recipe | undefined {
    return this.#recipes.get(id);
  }

  shop(id: OrText<ShopId>): ShopDefinition | undefined {
    return this.#shops.get(id);
  }

  affix(id: OrText<AffixId>): Affix | undefined {
    return this.#affixes.get(id);
  }

  /** The kinds that a filter matches, in the order of `items`. */
  kindsMatching(filter: OrText<KindFilter>): readonly Kind[] {
    this.#families ??= kindsByFamily(this.items.map(({ kind }) => kind));
    return Object.freeze(this.#families.get(familyOf(filter)) ?? []);
  }

  /** A kind's index in `items`, which stands for it on the wire; -1 if it is unknown. */
  kindNumber(kind: string): number {
    return this.#kindNumbers.get(kind) ?? -1;
  }

  /** The fragments that a kind has, in the order in which their hooks run, each with its settings. */
  fragmentsOf(kind: string): FragmentChain {
    let chain = this.#chains.get(kind);
    if (!chain) {
      const definition = this.#known(kind);
      const all = this.fragments.map((fragment) =>
        Object.freeze([fragment, settingsOf(definition, fragment)] as const),
      );
      chain = Object.freeze(all.filter(([, settings]) => settings !== undefined));
      this.#chains.set(kind, chain);
    }
    return chain;
  }

  /** An item's settings and state for a fragment, typed; undefined if its kind lacks the fragment. */
  read<Settings, State>(
    { kind, state }: ItemLike,
    fragment: Fragment<Settings, State>,
  ): { readonly settings: Settings; readonly state: Readonly<State> } | undefined {
    const settings = settingsOf(this.#known(kind), fragment);
    return settings === undefined ? undefined : { settings, state: state as State };
  }

  /** An item's size before rotation, the weight of one unit, its stack limit, and whether it merges. */
  derive({ kind, state }: ItemLike): Derived {
    return rememberedOf(state) ?? derive(this.#known(kind), this.fragmentsOf(kind), state);
  }

  /** An item's name with its affixes, such as "Cruel Sabre of the Fox". `format` defaults to its rarity's, then the catalog's. */
  nameOf({ kind, state }: { readonly kind: OrText<Kind>; readonly state?: ItemState }, format?: string): string {
    const definition = this.definition(kind);
    if (!definition) return kind;
    const naming = namingOf(this, { kind: definition.kind, state });
    return naming ? formatName(format ?? naming.format, definition.name, naming.affixes) : definition.name;
  }

  sizeOf(item: ItemLike): Size {
    return this.derive(item).size;
  }

  /** What an item gives by itself while it is worn or in hand. The read `bonusesOf` adds what its contents give. */
  bonusesOf({ kind, state }: ItemLike): Bonuses {
    return bonusesOf(this.fragmentsOf(kind), { definition: this.#known(kind), quantity: 1, state, contents: [] });
  }

  #known(kind: string): ItemDefinition {
    const definition = this.definition(kind);
    if (definition) return definition;
    throw new Error(`The catalog has no kind ${quote(kind)}.`);
  }
}

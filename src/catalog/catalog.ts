import { BUILT_IN_TEMPLATES } from "./built-in-templates.ts";
import type {
  InventoryTemplate,
  ItemDefinition,
  ItemState,
  LootTable,
  Migration,
  Size,
  Spawner,
} from "./definitions.ts";
import { type Fragment, settingsOf } from "./fragment.ts";
import { deepFreeze, quote } from "./json.ts";
import { LIMITS } from "./limits.ts";

export interface CatalogContents {
  readonly items: readonly ItemDefinition[];
  readonly templates: readonly InventoryTemplate[];
  readonly lootTables: readonly LootTable[];
  readonly spawners: readonly Spawner[];
  readonly fragments: readonly Fragment[];
  /** The game's own tags that clients receive. */
  readonly publicTags: readonly string[];
  /** Each former kind, with the kind that it is now. */
  readonly renamedKinds: ReadonlyMap<string, string>;
  readonly migrations: ReadonlyMap<string, Migration>;
}

/** All validated definitions. It never changes, so every room of a process can share one. */
export class Catalog implements CatalogContents {
  readonly items: readonly ItemDefinition[];
  readonly templates: readonly InventoryTemplate[];
  readonly lootTables: readonly LootTable[];
  readonly spawners: readonly Spawner[];
  readonly fragments: readonly Fragment[];
  readonly publicTags: readonly string[];
  readonly renamedKinds: ReadonlyMap<string, string>;
  readonly migrations: ReadonlyMap<string, Migration>;
  readonly #kindNumbers: ReadonlyMap<string, number>;
  readonly #templates: ReadonlyMap<string, InventoryTemplate>;
  readonly #lootTables: ReadonlyMap<string, LootTable>;

  constructor(contents: CatalogContents) {
    this.items = deepFreeze(contents.items);
    this.templates = deepFreeze(contents.templates);
    this.lootTables = deepFreeze(contents.lootTables);
    this.spawners = deepFreeze(contents.spawners);
    this.fragments = Object.freeze([...contents.fragments]);
    this.publicTags = Object.freeze([...contents.publicTags]);
    this.renamedKinds = contents.renamedKinds;
    this.migrations = contents.migrations;
    this.#kindNumbers = new Map(this.items.map(({ kind }, index) => [kind, index]));
    this.#templates = new Map([...BUILT_IN_TEMPLATES, ...this.templates].map((template) => [template.id, template]));
    this.#lootTables = new Map(this.lootTables.map((table) => [table.id, table]));
    Object.freeze(this);
  }

  definition(kind: string): ItemDefinition | undefined {
    return this.items[this.kindNumber(kind)];
  }

  template(id: string): InventoryTemplate | undefined {
    return this.#templates.get(id);
  }

  lootTable(id: string): LootTable | undefined {
    return this.#lootTables.get(id);
  }

  /** A kind's index in `items`, which stands for it on the wire; -1 if it is unknown. */
  kindNumber(kind: string): number {
    return this.#kindNumbers.get(kind) ?? -1;
  }

  /** An item's size before rotation, as its fragments and state make it. */
  sizeOf({ kind, state }: { readonly kind: string; readonly state: ItemState }): Size {
    const definition = this.definition(kind);
    if (!definition) throw new Error(`The catalog has no kind ${quote(kind)}.`);
    let size = definition.size;
    for (const fragment of this.fragments) {
      const settings = fragment.size && settingsOf(definition, fragment);
      if (fragment.size && settings !== undefined) size = checkSize(fragment.size(settings, size, state), fragment);
    }
    return size;
  }
}

/** A size of no cells, or of part of one, would let items overlap. */
function checkSize(size: Size | undefined, { tag }: Fragment): Size {
  const { w = 0, h = 0 } = size ?? {};
  if ([w, h].every((side) => Number.isInteger(side) && side >= 1 && side <= LIMITS.gridSide)) return { w, h };
  throw new RangeError(
    `The fragment "${tag}" gave the size ${w}x${h}. Return whole numbers from 1 to ${LIMITS.gridSide}.`,
  );
}

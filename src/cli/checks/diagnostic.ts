import type { Catalog, ContainerDefinition, ItemDefinition } from "colyseus-inventory/engine";
import type { Path } from "../../catalog/loading/problems.ts";

/** One definition, by its list in a file and its kind or id. */
export interface Subject {
  readonly section:
    | "items"
    | "inventories"
    | "lootTables"
    | "spawners"
    | "shops"
    | "rarities"
    | "affixes"
    | "sets"
    | "recipes";
  readonly name: string;
}

/** A likely mistake in a catalog that loads without errors. */
export interface Diagnostic extends Subject {
  readonly code: string;
  /** Relative to the definition. */
  readonly path: Path;
  readonly message: string;
  /** Default: a warning. */
  readonly severity?: "error";
}

export interface OwnedContainer extends Subject {
  readonly container: ContainerDefinition;
  readonly path: Path;
}

function pathOf({ tags }: ItemDefinition, name: string): Path {
  const storage = tags["inventory/storage"] as { containers?: unknown } | undefined;
  if (!storage) return ["tags"];
  return ["tags", "inventory/storage", ...(storage.containers ? ["containers", name] : [])];
}

export function containersOf({ templates, items }: Catalog): OwnedContainer[] {
  return [
    ...templates.flatMap(({ id: name, containers }) =>
      containers.map(
        (container): OwnedContainer => ({
          section: "inventories",
          name,
          container,
          path: ["containers", container.name],
        }),
      ),
    ),
    ...items.flatMap((item) =>
      item.containers.map(
        (container): OwnedContainer => ({
          section: "items",
          name: item.kind,
          container,
          path: pathOf(item, container.name),
        }),
      ),
    ),
  ];
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

// Which field is ours can only be read from a schema class's metadata. `instanceof` would fail in a CommonJS game,
// which loads two copies of @colyseus/schema.
import { INVENTORY_VIEW_TAG } from "../../../schema/index.ts";

type FieldMetadata = Readonly<Record<number, { readonly name: string; readonly tag?: number } | undefined>>;

/** A schema has at most 64 fields. */
const MOST_FIELDS = 64;

/** The name of the state's field that was declared with `inventoryField()`. */
export function findStateField(state: object | undefined): string {
  const metadataKey: symbol = Reflect.get(Symbol, "metadata");
  const fields: FieldMetadata = Reflect.get(state?.constructor ?? {}, metadataKey) ?? {};
  for (let index = 0; index < MOST_FIELDS; index++) {
    const field = fields[index];
    if (field?.tag === INVENTORY_VIEW_TAG) return field.name;
  }
  throw new Error(
    "InventoryPlugin needs its field at the top of the room's state: add `inventory: inventoryField()` to the state's " +
      "schema, or with decorators `@view(INVENTORY_VIEW_TAG) @type(InventoryState)`, and assign the state before " +
      "`onCreate` ends.",
  );
}

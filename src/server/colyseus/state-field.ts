// The game's state declares the plugin's field, which tells clients its type. On the server the field stays empty, so
// nothing that walks the state can show, store or change an inventory: not a view, the monitor's editor or devMode.
import { Decoder, Encoder, type Schema, StateView, schema, t } from "@colyseus/schema";
import { INVENTORY_VIEW_TAG, inventoryField } from "../../../schema/index.ts";
import { workaround } from "./internals.ts";
import { type RefIdCounter, refIdCounterOf } from "./ref-ids.ts";

export interface StateField {
  readonly state: Schema;
  readonly name: string;
  readonly index: number;
  readonly refIds: RefIdCounter;
}

type FieldMetadata = Readonly<Record<number, { readonly name: string; readonly tag?: number } | undefined>>;

/** A schema has at most 64 fields. */
const MAX_FIELDS = 64;
const STATE_REF_ID = 0;

/** Finds the field that was declared with `inventoryField()`, empties it, and has it ignore what is assigned to it. */
export function claimField(state: Schema | undefined): StateField {
  // Only a class's metadata tells. `instanceof` would fail in a CommonJS game, which loads two copies of @colyseus/schema.
  const fields: FieldMetadata = Reflect.get(state?.constructor ?? {}, Reflect.get(Symbol, "metadata")) ?? {};
  for (let index = 0; state && index < MAX_FIELDS; index++) {
    const { name = "", tag } = fields[index] ?? {};
    if (tag !== INVENTORY_VIEW_TAG) continue;
    Reflect.set(state, name, undefined);
    Object.defineProperty(state, name, { configurable: true, enumerable: false, get: () => undefined, set() {} });
    return { state, name, index, refIds: refIdCounterOf(state) };
  }
  throw new Error(
    "InventoryPlugin needs its field at the top of the room's state: add `inventory: inventoryField()` to the state's " +
      "schema, or with decorators `@view(INVENTORY_VIEW_TAG) @type(InventoryState)`, and assign the state before " +
      "`onCreate` ends.",
  );
}

/** Takes whatever a view of the game's has queued for the plugin's field out of its next patch. */
export function shieldField(view: StateView, index: number): void {
  view.changes.get(STATE_REF_ID)?.delete(index);
}

const ProbeState = schema({ inventory: inventoryField(), own: t.boolean().view() });

/** `view.remove(state)`, as in `view.clear()`, deletes every view field of the state, whatever its tag. */
export const mustShieldField = workaround(
  "StateView.remove deleting fields of other tags",
  { required: true },
  (applied) => {
    const [state, copy, view] = [new ProbeState(), new ProbeState(), new StateView()];
    const encoder = new Encoder(state);
    Reflect.set(state, "inventory", undefined);
    encoder.discardChanges();
    view.add(state);
    view.remove(state);
    if (applied) shieldField(view, 0);
    new Decoder(copy).decode(encoder.encodeView(view, 0, { offset: 0 }));
    return copy.inventory !== undefined;
  },
);

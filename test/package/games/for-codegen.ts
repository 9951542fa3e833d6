// A state as docs/wire.md says to write it for schema-codegen.
import { schema, t } from "@colyseus/schema";
import { INVENTORY_VIEW_TAG, InventoryState } from "colyseus-inventory/schema";

export const State = schema({ round: t.number(), inventory: t.ref(InventoryState).view(INVENTORY_VIEW_TAG) }, "State");
export * from "colyseus-inventory/schema";

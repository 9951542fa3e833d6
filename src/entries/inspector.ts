// colyseus-inventory/inspector: a web page for looking into live rooms.

export { requirePassword } from "../inspector/http/require-password.ts";
export { inventoryInspector } from "../inspector/inspector.ts";
export type { InspectorOptions } from "../inspector/options.ts";

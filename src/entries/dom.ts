// colyseus-inventory/dom: the whole interface, for a page with no framework. The build bundles it on Preact.
export { mountInventory } from "../dom/mount.tsx";
export type { MountedInventory, MountOptions } from "../dom/mount-options.ts";
export type { PanelName } from "../ui/screen-options.ts";

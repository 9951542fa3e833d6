import type { Images } from "../../ui/images.ts";
import type { Settings, UiOptions } from "../../ui/settings.ts";
import type { InventoryComponents } from "./replaceable.ts";

interface Looks extends Images {
  readonly components?: Partial<InventoryComponents>;
}

export interface InventoryUiOptions extends UiOptions, Looks {}

export interface PageSettings extends Settings, Looks {}

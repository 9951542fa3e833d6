import type { ContainerDefinition, ItemDefinition } from "../../catalog/definitions.ts";
import type { Settings, UiOptions } from "../../ui/settings.ts";
import type { InventoryComponents } from "./replaceable.ts";

interface Looks {
  /** An image's URL. An item without one shows its name. */
  readonly iconOf?: (definition: ItemDefinition) => string | undefined;
  /** The URL of a container's background. */
  readonly textureOf?: (container: ContainerDefinition) => string | undefined;
  readonly components?: Partial<InventoryComponents>;
}

export interface InventoryUiOptions extends UiOptions, Looks {}

export interface PageSettings extends Settings, Looks {}

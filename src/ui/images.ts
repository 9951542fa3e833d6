import type { ContainerDefinition, ItemDefinition } from "../catalog/definitions.ts";

/** Where a page gets its pictures. */
export interface Images {
  /** An image's URL. An item without one shows its name. */
  readonly iconOf?: (definition: ItemDefinition) => string | undefined;
  /** The URL of a container's background. */
  readonly textureOf?: (container: ContainerDefinition) => string | undefined;
}

import type { CSSProperties, ReactNode } from "react";
import type { ContainerDefinition } from "../../catalog/definitions.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useSetting, useText } from "../ui/context.ts";

export interface ContainerProps {
  /** The id of an inventory or a bag. */
  readonly parent: string;
  readonly container: string;
  /** Default: the container's name, in words. */
  readonly label?: string;
}

/** Undefined while the client does not see the container. */
export function useContainer<Type extends ContainerDefinition["type"]>(
  { parent, container }: ContainerProps,
  type: Type,
): Extract<ContainerDefinition, { type: Type }> | undefined {
  const found = useInventorySelector((inventory) =>
    inventory.containers(parent).find(({ name }) => name === container),
  );
  if (found && found.type !== type) {
    throw new Error(
      `The container "${container}" is of the type "${found.type}", not "${type}". <Containers> draws any.`,
    );
  }
  return found as Extract<ContainerDefinition, { type: Type }> | undefined;
}

export function useContainerLabel({ container, label }: ContainerProps): string {
  return useText((words) => label ?? words.title(container));
}

/** The attributes of a container's element. */
export function useFrame(props: ContainerProps, definition: ContainerDefinition, style?: CSSProperties): object {
  const texture = useSetting(({ textureOf }) => textureOf?.(definition));
  return {
    role: "group",
    tabIndex: -1,
    "aria-label": useContainerLabel(props),
    "data-parent": props.parent,
    "data-container": props.container,
    "data-textured": texture && true,
    style: { ...style, backgroundImage: texture && `url(${JSON.stringify(texture)})` },
  };
}

/** A container under its name. */
export function Titled({ children, ...props }: ContainerProps & { readonly children: ReactNode }): ReactNode {
  return (
    <div className="inventory-section" data-name={props.container}>
      <div className="inventory-title" aria-hidden="true">
        {useContainerLabel(props)}
      </div>
      {children}
    </div>
  );
}

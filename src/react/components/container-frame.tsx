import type { CSSProperties, ReactNode } from "react";
import type { ContainerDefinition } from "../../catalog/definitions.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useSetting, useText, useUi } from "../ui/context.ts";

export interface ContainerProps {
  /** The id of an inventory or a bag. */
  readonly parent: string;
  readonly container: string;
  /** Default: the container's name in words, after that of its bag or of a chest's template. */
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

/** What screen readers call a container. Unless it is the player's, that starts with its bag or its template. */
export function useContainerLabel({ parent, container, label }: ContainerProps): string {
  const ui = useUi();
  const { bag, template } = useInventorySelector((inventory) => {
    const item = inventory.item(parent);
    const isOther = !item && parent !== inventory.id;
    return { bag: item && ui.nameOf(item), template: isOther ? inventory.inventoryOf(parent)?.template : undefined };
  });
  return useText((words) => {
    const [owner, name] = [bag ?? (template && words.title(template)), words.title(container)];
    return label ?? (owner && owner !== name ? `${owner}, ${name}` : name);
  });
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
        {useText((words) => props.label ?? words.title(props.container))}
      </div>
      {children}
    </div>
  );
}

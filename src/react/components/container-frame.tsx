import type { CSSProperties, MouseEvent, PointerEvent, ReactNode } from "react";
import type { ContainerDefinition } from "../../catalog/definitions.ts";
import { useStore } from "../hooks/store.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useSetting, useText, useUi } from "../ui/context.ts";
import { releaseFocus } from "../ui/focus.ts";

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

/** The items that stay drawn when they scroll out of view: the one with the focus, and the one being dragged. */
export function useKeptItems(needed: boolean): string[] {
  const { pinned, drag } = useUi();
  const focused = useStore(pinned, (id) => (needed ? id : undefined));
  const held = useStore(drag.state, (state) => (needed ? state?.item.id : undefined));
  return [focused, held].filter((id) => id !== undefined);
}

/** A pointer leaves the focus on no item and no container, or the game's Space and arrows would be theirs. */
export const KEEP_KEYS_FREE = {
  onPointerDown: ({ currentTarget }: PointerEvent<HTMLElement>): void => releaseFocus(currentTarget),
  onMouseDown: (event: MouseEvent): void => event.preventDefault(),
};

/** The attributes of a container's element. */
export function useFrame(props: ContainerProps, definition: ContainerDefinition, style?: CSSProperties): object {
  const texture = useSetting(({ textureOf }) => textureOf?.(definition));
  const ui = useUi();
  // A bag gets a new name when its kind is examined.
  useInventorySelector(() => ui.labelOf(props));
  return {
    ...KEEP_KEYS_FREE,
    role: "group",
    tabIndex: -1,
    "aria-label": useText(() => ui.labelOf(props)),
    "data-parent": props.parent,
    "data-container": props.container,
    "data-textured": texture && true,
    style: { ...style, backgroundImage: texture && `url(${JSON.stringify(texture)})` },
  };
}

/** A container under its name. */
export function Titled({ children, ...props }: ContainerProps & { readonly children: ReactNode }): ReactNode {
  const ui = useUi();
  return (
    <div className="inventory-section" data-name={props.container}>
      <div className="inventory-title" aria-hidden="true">
        {useText(() => props.label ?? ui.titleOf("container", props.container))}
      </div>
      {children}
    </div>
  );
}

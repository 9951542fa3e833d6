import type { ComponentType } from "react";
import type { ContainerProps } from "../components/container-frame.tsx";
import type { ItemFaceProps } from "../components/item-face.tsx";
import type { ActionMenuProps } from "../overlays/action-menu.tsx";
import type { BagWindowProps } from "../overlays/bag-window.tsx";
import type { NoticeProps } from "../overlays/notice.tsx";
import type { SplitDialogProps } from "../overlays/split-dialog.tsx";
import type { TooltipProps } from "../overlays/tooltip.tsx";
import { useSetting } from "./context.ts";

/** The components that the provider and `Containers` draw by themselves, and that a game can replace. */
export interface InventoryComponents {
  readonly ItemFace: ComponentType<ItemFaceProps>;
  readonly Grid: ComponentType<ContainerProps>;
  readonly SlotList: ComponentType<ContainerProps>;
  readonly EquipmentPanel: ComponentType<ContainerProps>;
  readonly Tooltip: ComponentType<TooltipProps>;
  readonly ActionMenu: ComponentType<ActionMenuProps>;
  readonly SplitDialog: ComponentType<SplitDialogProps>;
  readonly BagWindow: ComponentType<BagWindowProps>;
  readonly Notice: ComponentType<NoticeProps>;
}

export function useComponent<Name extends keyof InventoryComponents>(
  name: Name,
  builtIn: InventoryComponents[Name],
): InventoryComponents[Name] {
  return useSetting(({ components }) => components?.[name]) ?? builtIn;
}

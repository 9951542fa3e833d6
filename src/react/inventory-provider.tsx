import { memo, type ReactNode, useId, useLayoutEffect, useMemo } from "react";
import { Drag } from "./drag/drag.ts";
import { PointerDrag } from "./drag/pointer-drag.tsx";
import { InventoryClientProvider, type InventoryClientProviderProps } from "./hooks/client-provider.tsx";
import { MenuLayer } from "./overlays/action-menu.tsx";
import { BagLayer } from "./overlays/bag-window.tsx";
import { GhostLayer } from "./overlays/ghost.tsx";
import { LiveRegion, NoticeLayer } from "./overlays/notice.tsx";
import { SplitLayer } from "./overlays/split-dialog.tsx";
import { TooltipLayer } from "./overlays/tooltip.tsx";
import { UiContext, useUiContext } from "./ui/context.ts";
import { type InventoryUiOptions, withDefaults } from "./ui/settings.ts";
import { Ui } from "./ui/ui.ts";
import { useKeys } from "./ui/use-keys.ts";

export interface InventoryProviderProps extends InventoryClientProviderProps, InventoryUiOptions {}

const Layers = memo(function Layers(): ReactNode {
  const { ui, drag } = useUiContext();
  useKeys(ui, drag);
  return (
    <>
      <BagLayer />
      <TooltipLayer />
      <MenuLayer />
      <SplitLayer />
      <GhostLayer />
      <NoticeLayer />
      <LiveRegion />
    </>
  );
});

/** What the hooks and components need, with dragging, the keys, the tooltip, the menu, the split dialog and bags. */
export function InventoryProvider({ inventory, defaultOpen, children, ...options }: InventoryProviderProps): ReactNode {
  const id = useId();
  // Later options go through the store, to avoid re-renders.
  const context = useMemo(() => {
    const ui = new Ui(inventory, withDefaults(options), id);
    return { ui, drag: new Drag(ui) };
  }, [inventory, id]);
  useLayoutEffect(() => context.ui.settings.set(withDefaults(options)));
  return (
    <InventoryClientProvider inventory={inventory} defaultOpen={defaultOpen}>
      <UiContext value={context}>
        <PointerDrag>
          {children}
          <Layers />
        </PointerDrag>
      </UiContext>
    </InventoryClientProvider>
  );
}

import { memo, type ReactNode, useId, useLayoutEffect, useMemo } from "react";
import { withDefaults } from "../ui/settings.ts";
import { listenToPointers } from "./drag/pointers.ts";
import {
  InventoryClientProvider,
  type InventoryClientProviderProps,
  useClientContext,
} from "./hooks/client-provider.tsx";
import { MenuLayer } from "./overlays/action-menu.tsx";
import { BagLayer } from "./overlays/bag-window.tsx";
import { GhostLayer } from "./overlays/ghost.tsx";
import { LiveRegion, NoticeLayer } from "./overlays/notice.tsx";
import { SplitLayer } from "./overlays/split-dialog.tsx";
import { TooltipLayer } from "./overlays/tooltip.tsx";
import { UiContext } from "./ui/context.ts";
import { manageFocus } from "./ui/focus.ts";
import { listenToKeys } from "./ui/keys.ts";
import { PageUi } from "./ui/page-ui.ts";
import type { InventoryUiOptions } from "./ui/settings.ts";

export interface InventoryProviderProps extends InventoryClientProviderProps, InventoryUiOptions {}

const Layers = memo(function Layers(): ReactNode {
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

function UiProvider({ children, ...options }: InventoryUiOptions & { readonly children?: ReactNode }): ReactNode {
  const [{ inventory, open }, id] = [useClientContext(), useId()];
  // Later options go through the store, to avoid re-renders.
  const ui = useMemo(() => new PageUi(inventory, withDefaults(options), open, id), [inventory, open, id]);
  useLayoutEffect(() => ui.settings.set(withDefaults(options)));
  useLayoutEffect(() => {
    const stops = [ui.connect(), manageFocus(ui), listenToKeys(ui), listenToPointers(ui)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [ui]);
  return (
    <UiContext value={ui}>
      {children}
      <Layers />
    </UiContext>
  );
}

/** What the hooks and components need, with dragging, the keys, the tooltip, the menu, the split dialog and bags. */
export function InventoryProvider({ inventory, defaultOpen, ...rest }: InventoryProviderProps): ReactNode {
  return (
    <InventoryClientProvider inventory={inventory} defaultOpen={defaultOpen}>
      <UiProvider {...rest} />
    </InventoryClientProvider>
  );
}

import type { ReactNode } from "react";
import { createPortal, flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { InventoryClient } from "../client/inventory-client.ts";
import { InventoryProvider } from "../react/inventory-provider.tsx";
import { InventoryScreen } from "../react/panels/screen.tsx";
import { useUi } from "../react/ui/context.ts";
import type { PageUi } from "../react/ui/page-ui.ts";
import { PANELS, type PanelName } from "../ui/screen-options.ts";
import { addStyles } from "./add-styles.ts";
import type { MountedInventory, MountOptions } from "./mount-options.ts";

/** Hands the provider's interface to code outside the components. */
function Bridge({ onRender }: { readonly onRender: (ui: PageUi) => void }): ReactNode {
  onRender(useUi());
  return null;
}

function checkPanels({ panels = [], into = {} }: MountOptions): void {
  const unknown = [...panels, ...Object.keys(into)].find((name) => !PANELS.includes(name as PanelName));
  if (unknown !== undefined) throw new TypeError(`There is no panel "${unknown}". There are: ${PANELS.join(", ")}.`);
  const misplaced = Object.entries(into).find(([, target]) => !(target instanceof Element));
  if (misplaced) throw new TypeError(`into.${misplaced[0]} must be an element, not ${misplaced[1]}.`);
}

/**
 * Draws the interface over an element, beside the children that it has, such as the game's canvas.
 * Give the element `position: relative`, or pass `document.body` to cover the window.
 */
export function mountInventory(
  element: Element,
  inventory: InventoryClient,
  options: MountOptions = {},
): MountedInventory {
  if (!(element instanceof Element)) throw new TypeError(`mountInventory needs an element, not ${element}.`);
  if (element instanceof HTMLCanvasElement)
    throw new TypeError("A canvas shows no children. Pass the element around it.");
  if (typeof inventory?.subscribe !== "function") {
    throw new TypeError("mountInventory needs the client that connectInventory resolves with. Is an await missing?");
  }
  checkPanels(options);

  const removeStyles = addStyles();
  const host = element.appendChild(document.createElement("div"));
  host.style.display = "contents";
  const root = createRoot(host);
  let current = options;
  let ui!: PageUi;
  let mounted = true;

  const keep = (provided: PageUi): void => {
    ui = provided;
  };
  const render = (): void => {
    const { panels, into = {}, playerName, titleOf, dropOnGround, onToggle: _, ...rest } = current;
    const portals = Object.entries(into).map(([name, target]) => [
      name,
      (panel: ReactNode) => createPortal(panel, target, name),
    ]);
    root.render(
      <InventoryProvider inventory={inventory} {...rest}>
        <Bridge onRender={keep} />
        <InventoryScreen {...{ panels, playerName, titleOf, dropOnGround }} elsewhere={Object.fromEntries(portals)} />
      </InventoryProvider>,
    );
  };
  flushSync(render);
  const { open, forGame } = ui;
  const stopTelling = open.subscribe(() => current.onToggle?.(open.value));

  return {
    ui: forGame,
    get isOpen() {
      return open.value;
    },
    setOpen: open.set,
    update(changes) {
      checkPanels(changes);
      current = { ...current, ...changes };
      if (mounted) render();
    },
    unmount() {
      if (!mounted) return;
      mounted = false;
      stopTelling();
      root.unmount();
      host.remove();
      removeStyles();
    },
  };
}

import type { InventoryClient } from "../../client/inventory-client.ts";
import { InventoryUi } from "../../ui/inventory-ui.ts";
import type { Settings } from "../../ui/settings.ts";
import { Store } from "../../ui/store.ts";
import type { Spot } from "../../ui/surface.ts";
import { Ui } from "../../ui/ui.ts";
import { elementOf, PageSurfaces } from "./page-surfaces.ts";

/** The interface on a web page, where surfaces are elements and the focus is the browser's. */
export class PageUi extends Ui {
  declare readonly surfaces: PageSurfaces;
  /** Starts the ids of the provider's elements. */
  readonly id: string;
  /** For a game that draws some surfaces on its canvas. */
  readonly forGame: InventoryUi = new InventoryUi(this);
  /** The item that last had the focus. It is drawn even when it is scrolled out of view. */
  readonly pinned = new Store<string | undefined>(undefined);
  /** The element that had the focus when it opened the menu, and gets it back. */
  menuOpener: HTMLElement | undefined;

  constructor(inventory: InventoryClient, settings: Settings, open: Store<boolean>, id: string) {
    super(inventory, settings, open, new PageSurfaces(inventory));
    this.id = id;
  }

  override focusSpot(spot: Spot): void {
    const element = elementOf(spot.surface);
    if (element) return void this.focusItem(spot.item.id, element);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    super.focusSpot(spot);
  }

  /** With no item to take it, the focus goes to the first container. */
  override focusFirst(parent: string): boolean {
    if (super.focusFirst(parent)) return true;
    const first = this.surfaces.shown().find((surface) => "parent" in surface && surface.parent === parent);
    const container = elementOf(first)?.closest<HTMLElement>("[data-container]");
    container?.focus();
    return Boolean(container);
  }

  focusItem(itemId: string, within: HTMLElement = document.body): void {
    const focus = (): boolean => {
      const selector = `.inventory-item[data-item-id="${CSS.escape(itemId)}"]`;
      const element = within.matches("[data-quick-slot]") ? within : within.querySelector<HTMLElement>(selector);
      element?.focus();
      return element !== null;
    };
    this.focus.set(undefined);
    this.pinned.set(itemId);
    // One that is out of view is drawn now that it is pinned.
    if (!focus()) requestAnimationFrame(focus);
  }
}

// The public types. They must not lead to React's, which the game has not installed.
import type { Images } from "../ui/images.ts";
import type { InventoryUi } from "../ui/inventory-ui.ts";
import type { PanelName, ScreenOptions } from "../ui/screen-options.ts";
import type { UiOptions } from "../ui/settings.ts";

export interface MountOptions extends UiOptions, Images, ScreenOptions {
  /** Elements of the game's own to draw panels in, in place of the built-in layout. Such a panel is always open. */
  readonly into?: Partial<Record<PanelName, Element>>;
  /** Whether the player's panel starts open. Default: false. */
  readonly defaultOpen?: boolean;
  /** Called when the player's panel opens or closes. */
  readonly onToggle?: (open: boolean) => void;
}

export interface MountedInventory {
  /** For names, facts and state, and for surfaces that the game draws on its canvas. Drags cross between the two. */
  readonly ui: InventoryUi;
  /** Whether the player's panel is open. */
  readonly isOpen: boolean;
  setOpen(open: boolean): void;
  /** Changes some options, and keeps the rest. */
  update(options: MountOptions): void;
  /** Takes away all that was added to the page, and stops listening. */
  unmount(): void;
}

// colyseus-inventory/ui: an inventory's interface without the drawing. It needs no framework and no DOM.
export type { Fact, ItemFacts } from "../ui/facts.ts";
export type { Point, Rect } from "../ui/geometry.ts";
export type { PointerInput } from "../ui/gesture.ts";
export {
  createInventoryUi,
  type Dragged,
  type InventoryUi,
  type Progress,
  type UiState,
  type Verdict,
} from "../ui/inventory-ui.ts";
export type { KeyInput } from "../ui/keyboard.ts";
export type { MenuEntry } from "../ui/menu-entries.ts";
export type { TextType, Translate } from "../ui/names.ts";
export type { InventoryKeys, SoundName, UiOptions } from "../ui/settings.ts";
export type { Anchor, ContainerTarget, Spot, Surface, Zone } from "../ui/surface.ts";
export type { Menu, ShownItem, ShownRefusal } from "../ui/ui.ts";
export { REFUSAL_WORDS, WORDS, type Words } from "../ui/words.ts";

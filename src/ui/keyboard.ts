// What each key does. Every handler returns whether the key was used, so that the game can leave it alone.
import { quickMove, triggerQuickSlot } from "./quick-actions.ts";
import { ARROWS, jump, neighbourOf, step } from "./steering.ts";
import type { Surface } from "./surface.ts";
import type { Ui } from "./ui.ts";

/** A browser's `KeyboardEvent` is one. */
export interface KeyInput {
  readonly key: string;
  readonly code?: string;
  readonly shiftKey?: boolean;
  readonly repeat?: boolean;
  readonly ctrlKey?: boolean;
  readonly metaKey?: boolean;
  readonly altKey?: boolean;
}

const NOT_LATIN = /^[^\p{ASCII}\p{Script=Latin}]*$/u;

export function isShortcut({ ctrlKey, metaKey, altKey }: KeyInput): boolean {
  return Boolean(ctrlKey || metaKey || altKey);
}

/**
 * A digit also matches by its place, as some layouts need Shift to type one. A letter does so only on a layout of
 * another script: Dvorak has its own place for it. A browser's autofill sends events with no `key`.
 */
export function matches({ key = "", code = "" }: KeyInput, wanted: string | null): boolean {
  if (!wanted) return false;
  if (key.toLowerCase() === wanted.toLowerCase() || [wanted, `Digit${wanted}`].includes(code)) return true;
  return NOT_LATIN.test(key) && code === `Key${wanted.toUpperCase()}`;
}

export function keyInDrag(ui: Ui, input: KeyInput): boolean {
  const [{ drag }, { key, shiftKey, repeat }] = [ui, input];
  const [state, arrow] = [drag.state.value, ARROWS[key]];
  if (!state) return false;
  if (matches(input, ui.settings.value.keys.rotate)) drag.rotate();
  else if (key === "Escape") drag.cancel();
  else if (!state.aim || drag.pointer.value) return false;
  else if (arrow) step(ui, state, state.aim, arrow);
  else if (key === "Tab") jump(ui, state.aim.surface, shiftKey ? -1 : 1);
  else if (key !== " " && key !== "Enter") return false;
  else if (!repeat) drag.drop();
  return true;
}

/** While the focus is on an item, or on a container that has none. */
export function keyOnItem(ui: Ui, input: KeyInput, surface: Surface, itemId: string | undefined): boolean {
  const { key, shiftKey, repeat } = input;
  const [arrow, item] = [ARROWS[key], ui.inventory.item(itemId ?? "")];
  if (arrow) {
    const next = neighbourOf(ui.surfaces, surface, itemId, arrow);
    if (next) ui.focusSpot(next);
    return true;
  }
  if (!item || (key !== " " && !(key === "Enter" && shiftKey))) return false;
  if (repeat || ui.drag.state.value) return true;
  if (key === " ") ui.drag.start(surface, item.id);
  else void quickMove(ui, item);
  return true;
}

/** Closes the front-most thing that is open. */
export function keyToClose(ui: Ui, input: KeyInput): boolean {
  const { inventory, bags, open } = ui;
  if (input.key === "Escape") ui.tooltip.set(undefined);
  if (input.repeat || !matches(input, ui.settings.value.keys.close)) return false;
  const bag = bags.value.at(-1);
  // What the server has shown, such as a pet's pack, may have no way to be opened again.
  const chests = inventory.opened().filter((opened) => opened.chest ?? opened.bag);
  const closePanel = [...ui.panels].at(-1);
  if (ui.menu.value) ui.menu.set(undefined);
  else if (bag) ui.closeBag(bag);
  else if (chests.length > 0) for (const { id } of chests) void inventory.close(id);
  else if (closePanel) closePanel();
  else if (open.value) open.set(false);
  else return false;
  return true;
}

export function keyAnywhere(ui: Ui, input: KeyInput): boolean {
  if (input.repeat) return false;
  const { toggle, quickSlots } = ui.settings.value.keys;
  const slot = (quickSlots ?? []).findIndex((key) => matches(input, key)) + 1;
  if (matches(input, toggle)) ui.open.set(!ui.open.value);
  else if (slot > 0 && !ui.drag.state.value) triggerQuickSlot(ui, slot);
  else return keyToClose(ui, input);
  return true;
}

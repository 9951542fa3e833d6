import { isShortcut, keyAnywhere, keyInDrag, keyOnItem, keyToClose } from "../../ui/keyboard.ts";
import { isTyping } from "./focus.ts";
import type { PageUi } from "./page-ui.ts";

/** Makes a container one stop of the Tab key: the browser goes on from the container's last item, or its first. */
function skipContainer({ pinned }: PageUi, target: HTMLElement, backwards: boolean): void {
  const items = target.closest("[data-container]")?.querySelectorAll<HTMLElement>(".inventory-item") ?? [];
  const kept = pinned.value;
  items[backwards ? 0 : items.length - 1]?.focus({ preventScroll: true });
  // Or a long list would draw the row after it.
  pinned.set(kept);
}

function keyWithFocus(ui: PageUi, event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement) || !target.matches(".inventory-item, [data-container], [data-quick-slot]")) {
    return target === document.body && ui.focus.value !== undefined && ui.forGame.keyDown(event);
  }
  if (event.key === "Tab") skipContainer(ui, target, event.shiftKey);
  const surface = ui.surfaces.around(target.querySelector("[data-slot]") ?? target);
  if (!surface) return false;
  const itemId = "quickSlot" in surface ? ui.surfaces.itemsOn(surface)[0]?.id : target.dataset.itemId;
  // A bag's window closes itself, to give the focus back to the bag.
  return keyOnItem(ui, event, surface, itemId) || (!target.closest(".inventory-window") && keyToClose(ui, event));
}

/** Returns a function that stops listening. */
export function listenToKeys(ui: PageUi): () => void {
  const isFree = (event: KeyboardEvent): boolean => !(isShortcut(event) || event.defaultPrevented || isTyping(event));

  // A drag and a focused item take their keys before the game, so that the arrows do not also walk, nor R reload.
  const beforeGame = (event: KeyboardEvent): void => {
    if (!isFree(event) || !(keyInDrag(ui, event) || keyWithFocus(ui, event))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const afterGame = (event: KeyboardEvent): void => {
    if (isFree(event) && keyAnywhere(ui, event)) event.preventDefault();
  };

  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener("keydown", beforeGame, { capture: true, signal });
  window.addEventListener("keydown", afterGame, { signal });
  return () => listening.abort();
}

import type { PageUi } from "./page-ui.ts";

/** A panel is drawn a frame or two after what opens it. */
const FRAMES = 10;

/**
 * Gives the focus to an inventory, a chest or a bag that the keyboard opens, and keeps it on an item that changes
 * element or goes away. Returns a function that stops that.
 */
export function manageFocus(ui: PageUi): () => void {
  const { inventory, open, bags, surfaces } = ui;
  let [byKeyboard, frame, opened, bagIds] = [false, 0, inventory.opened(), bags.value];
  let awaited: string | undefined;

  const focusWhenDrawn = (parent: string): void => {
    // A game may open the inventory along with a chest, and the chest is what was asked for.
    if (!byKeyboard || (awaited && parent === inventory.id)) return;
    let framesLeft = FRAMES;
    const attempt = (): void => {
      if (byKeyboard && !ui.drag.state.value && !ui.focusFirst(parent) && --framesLeft > 0) {
        frame = requestAnimationFrame(attempt);
      } else awaited = undefined;
    };
    awaited = parent;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(attempt);
  };

  const keepFocus = (): void => {
    const active = document.activeElement;
    if (!(active instanceof HTMLElement) || !active.matches(".inventory-item, [data-container]")) return;
    const { parent = "" } = active.closest<HTMLElement>("[data-container]")?.dataset ?? {};
    requestAnimationFrame(() => {
      if (active.isConnected || document.activeElement !== document.body) return;
      const item = inventory.item(active.dataset.itemId ?? "");
      const surface =
        item && surfaces.shown().find((each) => "container" in each && surfaces.itemsOn(each).includes(item));
      if (item && surface) ui.focusSpot({ surface, item });
      else if (!ui.focusFirst(parent) && open.value) ui.focusFirst(inventory.id);
    });
  };

  const listening = new AbortController();
  const listen = (type: "keydown" | "pointerdown", isKey: (event: Event) => boolean): void =>
    window.addEventListener(
      type,
      (event) => {
        byKeyboard = isKey(event);
      },
      { capture: true, signal: listening.signal },
    );
  listen("keydown", (event) => !isTyping(event));
  listen("pointerdown", () => false);
  const stops = [
    open.subscribe(() => open.value && focusWhenDrawn(inventory.id)),
    bags.subscribe(() => {
      const added = bags.value.find((id) => !bagIds.includes(id));
      bagIds = bags.value;
      if (added) focusWhenDrawn(added);
    }),
    inventory.subscribe(() => {
      const added = inventory.opened().find(({ id }) => !opened.some((before) => before.id === id));
      opened = inventory.opened();
      keepFocus();
      if (added) focusWhenDrawn(added.parent);
    }),
  ];
  return () => {
    listening.abort();
    cancelAnimationFrame(frame);
    for (const stop of stops) stop();
  };
}

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=button], [type=submit]), dialog:modal";

export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return target instanceof HTMLElement && (target.isContentEditable || target.closest(FIELDS) !== null);
}

/** For a pointer's press in a container. The focus leaves a text field or an item, so the keys are the game's. */
export function releaseFocus(pressed: HTMLElement): void {
  // A bag's window takes it, to close on Escape.
  const bagWindow = pressed.closest<HTMLElement>(".inventory-window");
  if (bagWindow) bagWindow.focus({ preventScroll: true });
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

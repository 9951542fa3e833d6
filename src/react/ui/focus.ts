export function focusItem(itemId: string): boolean {
  const element = document.querySelector<HTMLElement>(`.inventory-item[data-item-id="${CSS.escape(itemId)}"]`);
  element?.focus();
  return element !== null;
}

/** An item gets a new element when it changes container, which would leave a keyboard user with no focus. */
export async function keepFocusOn(itemId: string, moving: Promise<unknown>): Promise<void> {
  const wanted = document.activeElement?.matches(":focus-visible");
  const container = document.activeElement?.closest<HTMLElement>("[data-container]");
  const restore = (): void => {
    if (wanted && document.activeElement === document.body && !focusItem(itemId)) container?.focus();
  };
  // A predicted move shows at once, and any other when it is answered.
  requestAnimationFrame(restore);
  await moving;
  requestAnimationFrame(restore);
}

/** For a pointer's press on an item. The focus leaves a text field or another item, so the keys are the game's. */
export function releaseFocus(pressed: HTMLElement): void {
  // A bag's window takes it, to close on Escape.
  const bagWindow = pressed.closest<HTMLElement>(".inventory-window");
  if (bagWindow) bagWindow.focus({ preventScroll: true });
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

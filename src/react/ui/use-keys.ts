import { useEffect } from "react";
import type { Drag } from "../drag/drag.ts";
import { steer } from "../drag/keyboard.ts";
import { useClientContext } from "../hooks/client-provider.tsx";
import { triggerQuickSlot } from "./quick-actions.ts";
import type { Ui } from "./ui.ts";

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=button], [type=submit]), dialog:modal";

function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  return target instanceof HTMLElement && (target.isContentEditable || target.closest(FIELDS) !== null);
}

const NOT_LATIN = /^[^\p{ASCII}\p{Script=Latin}]*$/u;

/**
 * A digit also matches by its place, as some layouts need Shift to type one. A letter does so only on a layout of
 * another script: Dvorak has its own place for it. A browser's autofill sends events with no `key`.
 */
function matches({ key = "", code }: KeyboardEvent, wanted: string | null): boolean {
  if (!wanted) return false;
  if (key.toLowerCase() === wanted.toLowerCase() || [wanted, `Digit${wanted}`].includes(code)) return true;
  return NOT_LATIN.test(key) && code === `Key${wanted.toUpperCase()}`;
}

export function useKeys(ui: Ui, drag: Drag): void {
  const { open } = useClientContext();
  useEffect(() => {
    const isGameKey = (event: KeyboardEvent): boolean =>
      !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTyping(event));

    // A drag takes its keys first, so that the arrows do not also walk, nor R reload.
    const whileDragging = (event: KeyboardEvent): void => {
      if (!drag.state.value || !isGameKey(event)) return;
      if (matches(event, ui.settings.value.keys.rotate)) drag.rotate();
      else if (event.key === "Escape") drag.cancel();
      else if (!steer(drag, event)) return;
      event.preventDefault();
      event.stopPropagation();
    };

    const otherwise = (event: KeyboardEvent): void => {
      if (event.repeat || !isGameKey(event)) return;
      const { toggle, quickSlots } = ui.settings.value.keys;
      const slot = (quickSlots ?? []).findIndex((key) => matches(event, key)) + 1;
      if (event.key === "Escape") ui.tooltip.set(undefined);
      if (matches(event, toggle)) open.set(!open.value);
      else if (slot > 0 && !drag.state.value) triggerQuickSlot(ui, slot);
      else return;
      event.preventDefault();
    };

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("keydown", whileDragging, { capture: true, signal });
    window.addEventListener("keydown", otherwise, { signal });
    const stop = open.subscribe(() => {
      if (open.value) return;
      drag.cancel();
      ui.closeAll();
    });
    return () => {
      listening.abort();
      stop();
    };
  }, [ui, drag, open]);
}

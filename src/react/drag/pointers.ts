import type { Spot } from "../../ui/surface.ts";
import type { PageUi } from "../ui/page-ui.ts";
import { createAutoScroll } from "./auto-scroll.ts";
import { Muffler } from "./muffler.ts";

const HANDLES = ".inventory-item, [data-quick-slot]";

function handleOf(event: Event): HTMLElement | null {
  const [target] = event.composedPath();
  return target instanceof Element ? target.closest<HTMLElement>(HANDLES) : null;
}

function spotOf({ inventory, surfaces }: PageUi, handle: HTMLElement): Spot | undefined {
  const surface = surfaces.around(handle);
  if (!surface) return undefined;
  const item = "quickSlot" in surface ? surfaces.itemsOn(surface)[0] : inventory.item(handle.dataset.itemId ?? "");
  return item && { surface, item };
}

/** Feeds the page's mouse, pen and touch events to the gesture. Returns a function that stops that. */
export function listenToPointers(ui: PageUi): () => void {
  const { gesture, drag } = ui;
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const muffler = new Muffler(listening.signal);
  /** Undefined for a press on a canvas, which the game follows itself. */
  let pressed: HTMLElement | undefined;
  let frame = 0;

  const onDown = (event: PointerEvent): void => {
    const handle = handleOf(event);
    const inMenu = event.composedPath().some((node) => node instanceof Element && node.id === `${ui.id}-menu`);
    // A right-click goes from one item's menu straight to another's.
    const reopens = event.button === 2 && !drag.state.value && (handle || ui.surfaces.spotAt(event));
    if (!inMenu && gesture.intercept(event) && !reopens) return void muffler.mute(event);
    muffler.reset(event);
    const spot = handle && event.button === 0 ? spotOf(ui, handle) : undefined;
    pressed = (spot && handle) || undefined;
    if (!inMenu) ui.focus.set(undefined);
    if (spot) gesture.press(event, spot);
  };

  const onMove = (event: PointerEvent): void => {
    if (!pressed || !gesture.follows(event)) return;
    gesture.move(event);
    // The captor's cursor shows everywhere, with no restyling, and nothing else is hovered or hears the release.
    if (drag.state.value && pressed.isConnected && event.isTrusted) pressed.setPointerCapture(event.pointerId);
  };

  const onUp = (event: PointerEvent): void => {
    if (pressed && gesture.follows(event) && !gesture.release(event)) muffler.muteClick();
  };

  const autoScroll = createAutoScroll();
  const scroll = (): void => {
    const pointer = drag.state.value && drag.pointer.value;
    frame = pointer ? requestAnimationFrame(scroll) : 0;
    autoScroll(gesture.moved ? pointer : undefined);
  };

  window.addEventListener("pointerdown", onDown, options);
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", onUp, options);
  window.addEventListener("pointercancel", (event) => gesture.follows(event) && gesture.cancel(), options);
  window.addEventListener("blur", () => gesture.cancel(), { signal: listening.signal });
  window.addEventListener("scroll", drag.refresh, options);
  const stop = drag.state.subscribe(() => {
    frame ||= requestAnimationFrame(scroll);
  });
  return () => {
    listening.abort();
    cancelAnimationFrame(frame);
    stop();
  };
}

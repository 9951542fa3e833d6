const POINTER_EVENTS = ["pointermove", "pointerup", "pointercancel"] as const;
const TOUCH_EVENTS = ["touchstart", "touchmove", "touchend", "touchcancel"] as const;
const MOUSE_EVENTS = ["mousedown", "mouseup", "click", "auxclick", "dblclick", "contextmenu"] as const;

function stop(event: Event): void {
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

/** Keeps a press from the rest of the page. A browser sends each as pointer, touch and mouse events, and games use all three. */
export class Muffler {
  readonly #pointers = new Set<number>();
  readonly #touches = new Set<number>();
  #awaitsTouch = false;
  #mutedTypes: readonly string[] = [];

  constructor(signal: AbortSignal) {
    const options = { capture: true, passive: false, signal };
    for (const type of POINTER_EVENTS) window.addEventListener(type, (event) => this.#onPointer(event), options);
    for (const type of MOUSE_EVENTS) window.addEventListener(type, (event) => this.#onMouse(event), options);
    // Passive, or every swipe on the page would wait for it.
    for (const type of TOUCH_EVENTS) {
      window.addEventListener(type, (event) => this.#onTouch(event), { ...options, passive: true });
    }
    // The keyboard also makes clicks and context menus.
    window.addEventListener("keydown", () => this.reset(), options);
  }

  /** For a press that the page is to get. */
  reset(press?: PointerEvent): void {
    this.#mutedTypes = [];
    this.#awaitsTouch = false;
    if (press) this.#pointers.delete(press.pointerId);
  }

  mute(press: PointerEvent): void {
    this.#pointers.add(press.pointerId);
    this.#awaitsTouch = press.pointerType === "touch";
    this.#mutedTypes = MOUSE_EVENTS;
    stop(press);
  }

  /** For the click that a browser makes of the end of a drag. The page heard the press, so it still hears the release. */
  muteClick(): void {
    this.#mutedTypes = ["click", "dblclick"];
  }

  #onPointer(event: PointerEvent): void {
    if (!this.#pointers.has(event.pointerId)) return;
    if (event.type !== "pointermove") this.#pointers.delete(event.pointerId);
    stop(event);
  }

  #onMouse(event: MouseEvent): void {
    // A click that a script or a screen reader makes has no count.
    if (this.#mutedTypes.includes(event.type) && (event.detail > 0 || event.type === "contextmenu")) stop(event);
  }

  #onTouch(event: TouchEvent): void {
    const ids = Array.from(event.changedTouches, ({ identifier }) => identifier);
    if (event.type === "touchstart") for (const id of ids) this.#touches[this.#awaitsTouch ? "add" : "delete"](id);
    if (ids.every((id) => this.#touches.has(id))) event.stopImmediatePropagation();
    if (event.type === "touchend" || event.type === "touchcancel") for (const id of ids) this.#touches.delete(id);
  }
}

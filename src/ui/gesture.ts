import type { Point } from "./geometry.ts";
import type { Spot } from "./surface.ts";
import type { Ui } from "./ui.ts";

/** A browser's `PointerEvent` is one. */
export interface PointerInput extends Point {
  readonly pointerId?: number;
  /** `"touch"` must rest before it drags, and a tap opens the menu. */
  readonly pointerType?: string;
  /** 2 opens the menu. */
  readonly button?: number;
  readonly shiftKey?: boolean;
}

interface Press {
  readonly pointerId: number | undefined;
  readonly spot: Spot;
  readonly from: Point;
  /** Set for a finger, which drags only once it has rested. */
  readonly timer: ReturnType<typeof setTimeout> | undefined;
  started: boolean;
  moved: boolean;
}

/** In pixels: how far a pointer may stray, and still click. */
const SLOP = { mouse: 4, finger: 8 };

/** Tells a click, a swipe and a drag apart. */
export class Gesture {
  readonly #ui: Ui;
  #press: Press | undefined;

  constructor(ui: Ui) {
    this.#ui = ui;
  }

  /** Whether the pressed pointer has gone further than a click does. */
  get moved(): boolean {
    return this.#press?.moved ?? false;
  }

  follows({ pointerId }: Pick<PointerInput, "pointerId">): boolean {
    return this.#press !== undefined && this.#press.pointerId === pointerId;
  }

  /**
   * For any press, anywhere. True if it is used up: it was a second finger, which rotates, or it dismissed the menu.
   * The game must then not act on it.
   */
  intercept(pointer: PointerInput): boolean {
    const { drag, menu } = this.#ui;
    if (drag.state.value && drag.pointer.value && !this.follows(pointer)) {
      drag.rotate();
      return true;
    }
    this.cancel();
    drag.cancel();
    const dismisses = menu.value !== undefined;
    menu.set(undefined);
    return dismisses;
  }

  press({ x, y, pointerId, pointerType }: PointerInput, spot: Spot): void {
    const { touchDelayMs } = this.#ui.settings.value;
    const rests = pointerType === "touch" && touchDelayMs > 0;
    const timer = rests ? setTimeout(() => this.#start(press), touchDelayMs) : undefined;
    const press: Press = { pointerId, spot, from: { x, y }, timer, started: false, moved: false };
    this.#press = press;
  }

  move(pointer: PointerInput): void {
    const [press, { x, y }] = [this.#press, pointer];
    if (!press || !this.follows(pointer)) return;
    press.moved ||= Math.hypot(x - press.from.x, y - press.from.y) > (press.timer ? SLOP.finger : SLOP.mouse);
    if (press.moved && !press.started) {
      // A finger that moves before it has rested is swiping.
      if (press.timer) return void this.cancel();
      this.#start(press);
    }
    if (press.started) this.#ui.drag.moveTo({ x, y });
  }

  /** Returns what was clicked, if the press was a click. A long press that went nowhere is one. */
  release(pointer: PointerInput): Spot | undefined {
    const [press, { drag }] = [this.#press, this.#ui];
    if (!press || !this.follows(pointer)) return undefined;
    const held = drag.state.value;
    const turned = held && !("quickSlot" in held.source) && held.rot !== (held.item.place.rot ?? 0);
    const clicked = !press.moved && !turned;
    if (press.started && !clicked) drag.releaseAt(pointer);
    this.cancel();
    return clicked ? press.spot : undefined;
  }

  cancel(): void {
    const press = this.#press;
    this.#press = undefined;
    clearTimeout(press?.timer);
    if (press?.started && this.#ui.drag.pointer.value) this.#ui.drag.cancel();
  }

  #start(press: Press): void {
    press.started = true;
    this.#ui.drag.start(press.spot.surface, press.spot.item.id, press.from);
  }
}

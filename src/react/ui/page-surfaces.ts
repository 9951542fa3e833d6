import type { Point, Rect } from "../../ui/geometry.ts";
import { type Anchor, type Surface, Surfaces } from "../../ui/surface.ts";

export class ElementAnchor implements Anchor {
  readonly element: HTMLElement;

  constructor(element: HTMLElement) {
    this.element = element;
  }

  rect(): Rect | undefined {
    return this.element.getClientRects().length > 0 ? this.element.getBoundingClientRect() : undefined;
  }
}

/** Undefined for what a game draws on its canvas. */
export function elementOf(anchor: Anchor | undefined): HTMLElement | undefined {
  return anchor instanceof ElementAnchor ? anchor.element : undefined;
}

/** The surfaces that are elements, and behind them those that a game has added for its canvas. */
export class PageSurfaces extends Surfaces {
  readonly #byElement = new WeakMap<Element, Surface>();

  override add(surface: Surface): void {
    super.add(surface);
    const element = elementOf(surface);
    if (element) this.#byElement.set(element, surface);
  }

  override delete(surface: Surface): void {
    super.delete(surface);
    const element = elementOf(surface);
    if (element) this.#byElement.delete(element);
  }

  override shown(): Surface[] {
    return super.shown().sort((first, second) => {
      const [a, b] = [elementOf(first), elementOf(second)];
      if (!a || !b) return Number(!a) - Number(!b);
      return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
    });
  }

  /** The browser's own hit test knows of windows that overlap, and of what is scrolled out of sight. */
  override at(point: Point): Surface | undefined {
    const top = document.elementFromPoint(point.x, point.y);
    // The built-in screen's ground lies over the whole canvas, and is meant to be behind everything.
    const drawn = top?.matches("canvas, .inventory-ground")
      ? super.at(point, (surface) => !elementOf(surface))
      : undefined;
    return drawn ?? this.around(top);
  }

  /** The innermost one that is an element, or holds it. */
  around(start: Element | null): Surface | undefined {
    for (let element = start; element; element = element.parentElement) {
      const surface = this.#byElement.get(element);
      if (surface) return surface;
    }
    return undefined;
  }
}

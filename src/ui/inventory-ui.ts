import type { Size } from "../catalog/definitions.ts";
import type { InventoryClient } from "../client/inventory-client.ts";
import type { Refusal } from "../engine/outcome.ts";
import type { Item, Rotation } from "../engine/records.ts";
import { previewOf, shownAim } from "./drag.ts";
import { factsOf, type ItemFacts } from "./facts.ts";
import { clamp, type Point, type Rect, rectOfCells } from "./geometry.ts";
import type { PointerInput } from "./gesture.ts";
import { isShortcut, type KeyInput, keyAnywhere, keyInDrag, keyOnItem } from "./keyboard.ts";
import type { TextType } from "./names.ts";
import { timerOf } from "./progress.ts";
import { quickMove, triggerQuickSlot } from "./quick-actions.ts";
import { type UiOptions, withDefaults } from "./settings.ts";
import { nextContainer } from "./steering.ts";
import { Store } from "./store.ts";
import type { Anchor, Spot, Surface } from "./surface.ts";
import { type Menu, type ShownItem, type ShownRefusal, Ui } from "./ui.ts";

/** What letting go would do. */
export interface Verdict {
  readonly ok: boolean;
  /** Such as "Swap with Sword" or "Too heavy". A plain move has none. */
  readonly text?: string;
  readonly refusal?: Refusal;
}

export interface Dragged {
  readonly item: Item;
  readonly source: Surface;
  readonly rot: Rotation;
  /** The cells that it covers at `rot`. */
  readonly box: Size;
  /** Undefined in a drag by keyboard. */
  readonly pointer?: Point;
  /** The point of the box that the pointer holds, from 0 to 1 each way. */
  readonly grip: Point;
  /** The surface under it, and the part to colour: the cells that it would take, or the item that it would act on. */
  readonly target?: { readonly surface: Surface; readonly rect: Rect };
  readonly verdict?: Verdict;
}

export interface Progress {
  /** A slow use or examination, or the cooldown of the item's kind. */
  readonly type: "action" | "cooldown";
  readonly leftMs: number;
  /** From 0 to 1. */
  readonly progress: number;
}

export interface UiState {
  /** What the toggle key has set. What that shows is the game's choice. */
  readonly open: boolean;
  readonly drag?: Dragged;
  /** The item that has the keyboard. */
  readonly focus?: Spot;
  readonly tooltip?: { readonly item: ShownItem; readonly anchor: Anchor };
  readonly menu?: Menu;
  /** The stack of which the player is to say how many to `split` off. */
  readonly splitting?: Item;
  /** The bags that the player has opened, the front one last. */
  readonly bags: readonly string[];
  /** The latest refusal, for a few seconds. */
  readonly notice?: ShownRefusal;
  /** For screen readers. */
  readonly announcement: string;
}

/** An inventory's interface without the drawing. Tell it where things are, pass it the input, and draw its `state()`. */
export class InventoryUi {
  readonly #ui: Ui;
  readonly #disconnect: (() => void) | undefined;
  /** The pointers whose press was the interface's, until they are lifted. */
  readonly #claimed = new Set<number | undefined>();
  #hovered: (Spot & Anchor) | undefined;

  constructor(ui: Ui, disconnect?: () => void) {
    this.#ui = ui;
    this.#disconnect = disconnect;
  }

  /** Later ones lie on top. Returns a function that removes it. */
  addSurface(surface: Surface): () => void {
    return this.#ui.addSurface(surface);
  }

  /** The items on a surface, each with the rectangle to draw it in. */
  itemsOn(surface: Surface): { readonly item: Item; readonly rect: Rect }[] {
    const [{ surfaces }, whole] = [this.#ui, surface.rect()];
    if (!whole) return [];
    return surfaces.itemsOn(surface).map((item) => ({ item, rect: surfaces.rectOf({ surface, item }, whole) as Rect }));
  }

  state(): UiState {
    const ui = this.#ui;
    return {
      open: ui.open.value,
      drag: this.#dragged(),
      focus: ui.focus.value,
      tooltip: ui.tooltip.value,
      menu: ui.menu.value,
      splitting: ui.inventory.item(ui.splitting.value ?? ""),
      bags: ui.bags.value,
      notice: ui.notice.value,
      announcement: ui.announcement.value,
    };
  }

  /** Calls a listener when the state or any item may have changed. Returns a function that stops that. */
  readonly subscribe = (listener: () => void): (() => void) => {
    const { inventory, open, drag, focus, tooltip, menu, splitting, bags, notice, announcement } = this.#ui;
    const sources = [
      inventory,
      open,
      drag.state,
      drag.pointer,
      focus,
      tooltip,
      menu,
      splitting,
      bags,
      notice,
      announcement,
    ];
    const stops = sources.map(({ subscribe }) => subscribe(listener));
    return () => {
      for (const stop of stops) stop();
    };
  };

  /** Like the other inputs, it returns true if the event was the interface's. The game should then ignore it. */
  pointerDown(pointer: PointerInput): boolean {
    const claimed = this.#press(pointer);
    this.#claimed[claimed ? "add" : "delete"](pointer.pointerId);
    return claimed;
  }

  pointerMove(pointer: PointerInput): boolean {
    const { gesture, drag, menu, surfaces } = this.#ui;
    gesture.move(pointer);
    const hovers = pointer.pointerType !== "touch" && !drag.state.value && !menu.value;
    this.#hover(hovers ? surfaces.spotAt(pointer) : undefined);
    return this.#claimed.has(pointer.pointerId);
  }

  pointerUp(pointer: PointerInput): boolean {
    const clicked = this.#ui.gesture.release(pointer);
    if (clicked) this.#click(clicked, pointer);
    return this.#claimed.delete(pointer.pointerId);
  }

  /** For a pointer that is lost, or has left the canvas with no button down. */
  pointerCancel(): void {
    // A drag that began on the page's own panels may cross the canvas, and leave it.
    if (this.#claimed.size > 0) this.#ui.gesture.cancel();
    this.#hover(undefined);
    this.#claimed.clear();
  }

  keyDown(input: KeyInput): boolean {
    const ui = this.#ui;
    if (isShortcut(input)) return false;
    const spot = ui.menu.value ? undefined : ui.focus.value;
    if (keyInDrag(ui, input) || (spot && this.#keyOnSpot(input, spot)) || keyAnywhere(ui, input)) return true;
    if (!spot || input.key !== "Escape") return false;
    ui.focus.set(undefined);
    return true;
  }

  /** Gives the keyboard to the first item of an inventory or a bag, or with `undefined` back to the game. */
  focus(parent: string | undefined): void {
    if (parent === undefined) this.#ui.focus.set(undefined);
    else this.#ui.focusFirst(parent);
  }

  setOpen(open: boolean): void {
    this.#ui.open.set(open);
  }

  openBag(itemId: string): void {
    this.#ui.openBag(itemId);
  }

  closeBag(itemId: string): void {
    this.#ui.closeBag(itemId);
  }

  /** Answers `splitting`. With no quantity, it cancels. */
  split(quantity?: number): void {
    if (quantity === undefined) this.#ui.splitting.set(undefined);
    else this.#ui.split(quantity);
  }

  /** What shift-click does. */
  quickMove(item: Item): Promise<void> {
    return quickMove(this.#ui, item);
  }

  /** With its affixes, translated. */
  nameOf(item: ShownItem): string {
    return this.#ui.nameOf(item);
  }

  /** Any other name, through `translate`. `text` is the author's, and defaults to the id in words. */
  titleOf(type: TextType, id: string, text?: string): string {
    return this.#ui.titleOf(type, id, text);
  }

  /** The words for a refusal, with its details: "Helmet is in the way". `item` is what the player was acting on. */
  textOf(refusal: Refusal<string>, item?: ShownItem): string {
    return this.#ui.textOf(refusal, item);
  }

  factsOf(item: ShownItem): ItemFacts {
    return factsOf(this.#ui, item);
  }

  /** It changes with time, of which `subscribe` says nothing: ask on every frame. */
  progressOf(item: ShownItem): Progress | undefined {
    const { inventory } = this.#ui;
    const timer = timerOf(inventory, item);
    if (!timer) return undefined;
    const leftMs = Math.max(0, timer.endsAt - inventory.now());
    return { type: timer.type, leftMs, progress: clamp(1 - leftMs / timer.durationMs, 0, 1) };
  }

  /** Stops following the inventory. */
  dispose(): void {
    this.#disconnect?.();
  }

  #press(pointer: PointerInput): boolean {
    const ui = this.#ui;
    const { button = 0 } = pointer;
    const surface = ui.surfaces.at(pointer);
    const spot = ui.surfaces.spotAt(pointer, surface);
    // A right-click goes from one item's menu straight to another's.
    if (ui.gesture.intercept(pointer) && !(spot && button === 2)) return true;
    ui.focus.set(undefined);
    if (spot && button === 2) ui.openMenu(spot.item.id, this.#anchorOf(spot));
    else if (spot && button === 0) ui.gesture.press(pointer, spot);
    // A zone may be the whole map, whose clicks are the game's.
    return surface !== undefined && ("container" in surface || "quickSlot" in surface || "cover" in surface);
  }

  #click(spot: Spot, { shiftKey, pointerType }: PointerInput): void {
    const [ui, { surface, item }] = [this.#ui, spot];
    if ("quickSlot" in surface) triggerQuickSlot(ui, surface.quickSlot);
    else if (shiftKey) void quickMove(ui, item);
    else if (pointerType === "touch") ui.openMenu(item.id, this.#anchorOf(spot));
  }

  /** A page gets Enter and Tab from its buttons. */
  #keyOnSpot(input: KeyInput, spot: Spot): boolean {
    const ui = this.#ui;
    if (keyOnItem(ui, input, spot.surface, spot.item.id)) return true;
    if (input.key === "Tab") ui.focusSpot(nextContainer(ui.surfaces, spot.surface, input.shiftKey ? -1 : 1) ?? spot);
    else if (input.key !== "Enter") return false;
    else if (!input.repeat) ui.openMenu(spot.item.id, this.#anchorOf(spot));
    return true;
  }

  #anchorOf(spot: Spot): Spot & Anchor {
    return { ...spot, rect: () => this.#ui.surfaces.rectOf(spot) };
  }

  #hover(spot: Spot | undefined): void {
    const [{ tooltip }, last] = [this.#ui, this.#hovered];
    if (spot?.item === last?.item && spot?.surface === last?.surface) return;
    this.#hovered = spot && this.#anchorOf(spot);
    if (this.#hovered) tooltip.set({ item: this.#hovered.item, anchor: this.#hovered });
    else if (tooltip.value?.anchor === last) tooltip.set(undefined);
  }

  #dragged(): Dragged | undefined {
    const { drag, surfaces } = this.#ui;
    if (!drag.state.value) return undefined;
    const { aim: _, plan, ...held } = drag.state.value;
    const aim = shownAim(drag.state.value);
    const [whole, grid] = [aim?.surface.rect(), aim && surfaces.gridOf(aim.surface)];
    const { corner, box } = previewOf(this.#ui, drag.state.value);
    const refusal = plan?.refusal;
    return {
      ...held,
      pointer: drag.pointer.value,
      target: aim && whole && { surface: aim.surface, rect: grid ? rectOfCells(whole, grid, corner, box) : whole },
      verdict: plan && { ok: !refusal, refusal, text: refusal ? this.textOf(refusal) : plan.hint },
    };
  }
}

export function createInventoryUi(inventory: InventoryClient, options: UiOptions = {}): InventoryUi {
  const ui = new Ui(inventory, withDefaults(options), new Store(false));
  return new InventoryUi(ui, ui.connect());
}

import type { Size } from "../../catalog/definitions.ts";
import { footprint } from "../../catalog/shape.ts";
import type { Item, Rotation } from "../../engine/records.ts";
import { Store } from "../hooks/store.ts";
import { keepFocusOn } from "../ui/focus.ts";
import { turn } from "../ui/menu-entries.ts";
import { canDrag } from "../ui/quick-actions.ts";
import type { Ui } from "../ui/ui.ts";
import { isSamePlan, type Plan } from "./plan.ts";
import { type Aim, aimAt, inside, ORIGIN, type Point, type Surfaces, surfaceAt } from "./surface.ts";

export interface DragState {
  readonly item: Item;
  readonly source: HTMLElement;
  readonly rot: Rotation;
  /** The cells that it covers at `rot`. */
  readonly box: Size;
  /** The point of the box that the pointer holds, from 0 to 1 each way. */
  readonly grip: Point;
  readonly aim?: Aim | undefined;
  readonly plan?: Plan | undefined;
}

const MIDDLE: Point = { x: 0.5, y: 0.5 };

/** One drag at a time, by pointer or by keyboard. */
export class Drag {
  readonly surfaces: Surfaces = new Map();
  /** Changes from cell to cell, where `pointer` changes from pixel to pixel. */
  readonly state = new Store<DragState | undefined>(undefined);
  /** Undefined in a drag by keyboard. */
  readonly pointer = new Store<Point | undefined>(undefined);
  readonly #ui: Ui;

  constructor(ui: Ui) {
    this.#ui = ui;
  }

  start(itemId: string, source: HTMLElement, pointer?: Point): void {
    const ui = this.#ui;
    const item = ui.inventory.item(itemId);
    if (!item || !canDrag(ui.inventory, item)) return;
    const { rot = 0, x = 0, y = 0, slot } = item.place;
    const { left, top, width, height } = source.getBoundingClientRect();
    const grip =
      pointer && slot === undefined ? { x: (pointer.x - left) / width, y: (pointer.y - top) / height } : MIDDLE;
    ui.tooltip.set(undefined);
    ui.menu.set(undefined);
    ui.play("pickup", item);
    this.pointer.set(pointer);
    this.state.set({ item, source, rot, grip, box: footprint(ui.inventory.catalog.sizeOf(item), rot) });
    const home = source.parentElement;
    if (pointer) this.moveTo(pointer);
    else if (home) this.aimAtCell(home, { x, y });
    ui.announcement.set(ui.words.grabbed(ui.nameOf(item)));
  }

  moveTo(pointer: Point): void {
    const state = this.state.value;
    if (!state) return;
    this.pointer.set(pointer);
    const aim = this.#aimOf(state, pointer);
    const key = (each: Aim | undefined): string => JSON.stringify([each?.corner, each?.pointed]);
    if (aim?.element !== state.aim?.element || key(aim) !== key(state.aim)) this.#update({ ...state, aim });
  }

  aimAtCell(element: HTMLElement, cell: Point): void {
    const state = this.state.value;
    if (state) this.#update({ ...state, aim: this.#cellAim(element, state.box, cell) });
  }

  rotate(): void {
    const state = this.state.value;
    if (!state) return;
    const size = this.#ui.inventory.catalog.sizeOf(state.item);
    // A rectangle has two distinct rotations, and a square has one.
    const flipped = size.w === size.h ? state.rot : state.rot % 180 === 0 ? 90 : 0;
    const rot = size.shape ? turn(state.rot) : flipped;
    if (rot === state.rot) return;
    this.#aimAgain({ ...state, rot, box: footprint(size, rot), grip: { x: 1 - state.grip.y, y: state.grip.x } });
  }

  /** Plans the drop again, after the inventory or the page has changed under it. */
  readonly refresh = (): void => {
    const state = this.state.value;
    if (!state) return;
    const { inventory } = this.#ui;
    const item = inventory.item(state.item.id);
    if (!item || !canDrag(inventory, item)) return void this.cancel();
    // Another player may have folded it.
    this.#aimAgain({ ...state, item, box: footprint(inventory.catalog.sizeOf(item), state.rot) });
  };

  /** Runs the plan that is shown, or none. It does not aim again: the page may have changed under the pointer. */
  drop(): void {
    const state = this.state.value;
    if (!state?.aim || !state.plan) return void this.cancel();
    const { item, aim, rot, plan: shown } = state;
    // Planned again, to run with the surface's latest props.
    const plan = shown.refusal ? shown : this.surfaces.get(aim.element)?.().plan(item, aim, rot);
    if (!plan || (!plan.refusal && !isSamePlan(plan, shown))) return void this.cancel();
    this.state.set(undefined);
    if (plan.refusal) this.#ui.refuse(plan.refusal, item);
    else if (this.pointer.value) plan.run();
    else void keepFocusOn(item.id, Promise.resolve(plan.run()));
  }

  /** Pointer moves render once a frame. If the last one left the surface on show, the plan on show is stale. */
  releaseAt(pointer: Point): void {
    const last = this.pointer.value;
    const moved = pointer.x !== last?.x || pointer.y !== last.y;
    if (moved && surfaceAt(this.surfaces, pointer) !== this.state.value?.aim?.element) this.cancel();
    else this.drop();
  }

  removeSurface(element: HTMLElement): void {
    this.surfaces.delete(element);
    if (this.state.value?.aim?.element === element) this.cancel();
  }

  cancel(): void {
    if (!this.state.value) return;
    this.state.set(undefined);
    this.#ui.announcement.set(this.#ui.words.cancelled);
  }

  #aimAgain(state: DragState): void {
    const [{ aim, box }, pointer] = [state, this.pointer.value];
    this.#update({
      ...state,
      aim: pointer ? this.#aimOf(state, pointer) : aim && this.#cellAim(aim.element, box, aim.corner),
    });
  }

  #aimOf({ box, grip }: DragState, pointer: Point): Aim | undefined {
    const element = surfaceAt(this.surfaces, pointer);
    return element && aimAt(element, this.surfaces.get(element)?.().grid, box, pointer, grip);
  }

  #cellAim(element: HTMLElement, box: Size, cell: Point): Aim {
    const grid = this.surfaces.get(element)?.().grid;
    const corner = grid ? inside(grid, box, cell) : ORIGIN;
    return { element, corner, pointed: { x: corner.x + (box.shape?.[0]?.indexOf("X") ?? 0), y: corner.y } };
  }

  #update(state: DragState): void {
    const { item, aim, rot } = state;
    const surface = aim && this.surfaces.get(aim.element)?.();
    const plan = aim && surface?.plan(item, aim, rot);
    this.state.set({ ...state, plan });
    if (!aim || !surface || !plan || this.pointer.value) return;
    const { words, textOf } = this.#ui.settings.value;
    const where = surface.grid ? `${surface.label}, ${words.cell(aim.corner.x + 1, aim.corner.y + 1)}` : surface.label;
    const verdict = plan.refusal ? textOf(plan.refusal) : (plan.hint ?? words.fits);
    this.#ui.announcement.set(verdict === where ? where : `${where}: ${verdict}`);
  }
}

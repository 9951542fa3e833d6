import type { Size } from "../catalog/definitions.ts";
import { footprint } from "../catalog/shape.ts";
import type { Item, Rotation } from "../engine/records.ts";
import { cellAt, inside, ONE_CELL, ORIGIN, type Point, toCells } from "./geometry.ts";
import { turn } from "./menu-entries.ts";
import { isSamePlan, type Plan, planDrop } from "./plan.ts";
import { canDrag } from "./quick-actions.ts";
import { Store } from "./store.ts";
import type { Aim, Spot, Surface } from "./surface.ts";
import type { Ui } from "./ui.ts";

export interface DragState {
  readonly item: Item;
  readonly source: Surface;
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
  /** Changes from cell to cell, where `pointer` changes from pixel to pixel. */
  readonly state = new Store<DragState | undefined>(undefined);
  /** Undefined in a drag by keyboard. */
  readonly pointer = new Store<Point | undefined>(undefined);
  readonly #ui: Ui;

  constructor(ui: Ui) {
    this.#ui = ui;
  }

  start(source: Surface, itemId: string, pointer?: Point): void {
    const ui = this.#ui;
    const spot = this.#draggable(source, itemId);
    if (!spot) return;
    const { item } = spot;
    const { rot = 0, x = 0, y = 0 } = "quickSlot" in source ? {} : item.place;
    const rect = ui.surfaces.gridOf(source) && ui.surfaces.rectOf(spot);
    const grip = pointer && rect ? toCells(rect, ONE_CELL, pointer) : MIDDLE;
    ui.tooltip.set(undefined);
    ui.menu.set(undefined);
    ui.play("pickup", item);
    this.pointer.set(pointer);
    const state = { item, source, rot, grip, box: this.#boxOf(item, source, rot) };
    this.#update({ ...state, aim: pointer ? this.#aimOf(state, pointer) : this.#cellAim(source, state.box, { x, y }) });
    ui.announcement.set(ui.words.grabbed(ui.nameOf(item)));
  }

  moveTo(pointer: Point): void {
    const state = this.state.value;
    if (!state) return;
    const aim = this.#aimOf(state, pointer);
    this.pointer.set(pointer);
    const key = (each: Aim | undefined): string => JSON.stringify([each?.corner, each?.pointed]);
    if (aim?.surface !== state.aim?.surface || key(aim) !== key(state.aim)) this.#update({ ...state, aim });
  }

  aimAtCell(surface: Surface, cell: Point): void {
    const state = this.state.value;
    if (state) this.#update({ ...state, aim: this.#cellAim(surface, state.box, cell) });
  }

  rotate(): void {
    const state = this.state.value;
    if (!state || "quickSlot" in state.source) return;
    const size = this.#ui.inventory.catalog.sizeOf(state.item);
    // A rectangle has two distinct rotations, and a square has one.
    const flipped = size.w === size.h ? state.rot : state.rot % 180 === 0 ? 90 : 0;
    const rot = size.shape ? turn(state.rot) : flipped;
    if (rot === state.rot) return;
    this.#aimAgain({ ...state, rot, box: footprint(size, rot), grip: { x: 1 - state.grip.y, y: state.grip.x } });
  }

  /** Plans the drop again, after the inventory or the screen has changed under it. */
  readonly refresh = (): void => {
    const state = this.state.value;
    if (!state) return;
    const item = this.#draggable(state.source, state.item.id)?.item;
    if (!item) return void this.cancel();
    // Another player may have folded it.
    this.#aimAgain({ ...state, item, box: this.#boxOf(item, state.source, state.rot) });
  };

  /** Runs the plan that is shown, or none. It does not aim again: the screen may have changed under the pointer. */
  drop(): void {
    const state = this.state.value;
    if (!state?.plan) return void this.cancel();
    const { item, source, aim, rot, plan: shown } = state;
    // Planned again, to run with a zone's latest functions.
    const plan = shown.refusal ? shown : planDrop(this.#ui, item, source, aim, rot);
    if (!plan || (!plan.refusal && !isSamePlan(plan, shown))) return void this.cancel();
    this.state.set(undefined);
    if (plan.refusal) this.#ui.refuse(plan.refusal, item);
    else plan.run();
  }

  /** If the pointer has left the surface on show since its last move, the plan on show is stale. */
  releaseAt(pointer: Point): void {
    const last = this.pointer.value;
    const moved = pointer.x !== last?.x || pointer.y !== last.y;
    if (moved && this.#ui.surfaces.at(pointer) !== this.state.value?.aim?.surface) this.cancel();
    else this.drop();
  }

  cancel(): void {
    if (!this.state.value) return;
    this.state.set(undefined);
    this.#ui.announcement.set(this.#ui.words.cancelled);
  }

  /** Undefined once the item has left the surface. A fixed item's shortcut can be dragged. */
  #draggable(surface: Surface, itemId: string): Spot | undefined {
    const { inventory, surfaces } = this.#ui;
    const item = surfaces.itemsOn(surface).find(({ id }) => id === itemId);
    return item && ("quickSlot" in surface || canDrag(inventory, item)) ? { surface, item } : undefined;
  }

  #boxOf(item: Item, source: Surface, rot: Rotation): Size {
    return "quickSlot" in source ? ONE_CELL : footprint(this.#ui.inventory.catalog.sizeOf(item), rot);
  }

  #aimAgain(state: DragState): void {
    const [{ aim, box }, pointer] = [state, this.pointer.value];
    this.#update({
      ...state,
      aim: pointer ? this.#aimOf(state, pointer) : aim && this.#cellAim(aim.surface, box, aim.corner),
    });
  }

  #aimOf({ box, grip }: DragState, pointer: Point): Aim | undefined {
    const { surfaces } = this.#ui;
    const surface = surfaces.at(pointer);
    if (!surface) return undefined;
    const [grid, rect] = [surfaces.gridOf(surface), surface.rect()];
    if (!grid || !rect) return { surface, corner: ORIGIN, pointed: ORIGIN };
    const { x, y } = toCells(rect, grid, pointer);
    const corner = inside(grid, box, { x: Math.round(x - grip.x * box.w), y: Math.round(y - grip.y * box.h) });
    return { surface, corner, pointed: cellAt(rect, grid, pointer) };
  }

  #cellAim(surface: Surface, box: Size, cell: Point): Aim {
    const grid = this.#ui.surfaces.gridOf(surface);
    const corner = grid ? inside(grid, box, cell) : ORIGIN;
    return { surface, corner, pointed: { x: corner.x + (box.shape?.[0]?.indexOf("X") ?? 0), y: corner.y } };
  }

  #update(state: DragState): void {
    const [ui, { item, source, aim, rot }] = [this.#ui, state];
    const plan = planDrop(ui, item, source, aim, rot);
    this.state.set({ ...state, plan });
    if (!aim || "cover" in aim.surface || !plan || this.pointer.value) return;
    const { words } = ui;
    const label = ui.labelOf(aim.surface);
    const where = ui.surfaces.gridOf(aim.surface)
      ? `${label}, ${words.cell(aim.corner.x + 1, aim.corner.y + 1)}`
      : label;
    const verdict = plan.refusal ? ui.textOf(plan.refusal) : (plan.hint ?? words.fits);
    ui.announcement.set(verdict === where ? where : `${where}: ${verdict}`);
  }
}

/** In a grid: the cells that the dragged item would take, or those of the item that it would act on. */
export function previewOf({ inventory }: Ui, { aim, box, plan }: DragState): { corner: Point; box: Size } {
  const other = plan?.other;
  if (other?.place.x === undefined) return { corner: aim?.corner ?? ORIGIN, box };
  return { corner: other.place, box: footprint(inventory.catalog.sizeOf(other), other.place.rot) };
}

/** Where to show the verdict. A shortcut from the hotbar lands on nothing but quick slots. */
export function shownAim({ source, aim }: DragState): Aim | undefined {
  if (aim && "cover" in aim.surface) return undefined;
  return aim && "quickSlot" in source && !("quickSlot" in aim.surface) ? undefined : aim;
}

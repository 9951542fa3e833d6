import type { InventoryClient, Item } from "colyseus-inventory/client";
import type { InventoryUi, Point, Rect, Surface } from "colyseus-inventory/ui";
import Phaser from "phaser";
import { iconUrl } from "../art/icons.ts";
import { type HudLayout, layOut } from "./hud-layout.ts";

const COLORS = {
  panel: 0x191d26,
  well: 0x0e1117,
  line: 0x3b4457,
  item: 0x293040,
  accent: 0xe9b95c,
  ok: 0x4cd07d,
  refused: 0xff6166,
};

function contains({ x, y, width, height }: Rect, point: Point): boolean {
  return new Phaser.Geom.Rectangle(x, y, width, height).contains(point.x, point.y);
}

/** Draws the hotbar and an open chest. It decides nothing: `ui` says what is where, and what a drop would do. */
export class HudScene extends Phaser.Scene {
  layout: HudLayout = { cell: 0, surfaces: [] };
  readonly #inventory: InventoryClient;
  readonly #ui: InventoryUi;
  readonly #requested = new Set<string>();
  #removers: (() => void)[] = [];
  /** What the layout depends on. */
  #laidOutFor = "";
  #stale = true;
  #below!: Phaser.GameObjects.Graphics;
  #pictures!: Phaser.GameObjects.Container;
  #above!: Phaser.GameObjects.Graphics;

  constructor(inventory: InventoryClient, ui: InventoryUi) {
    super({ key: "hud", active: true });
    this.#inventory = inventory;
    this.#ui = ui;
  }

  create(): void {
    this.#below = this.add.graphics();
    this.#pictures = this.add.container();
    this.#above = this.add.graphics();
    const redraw = (): void => {
      this.#stale = true;
    };
    this.#inventory.subscribe(redraw);
    this.textures.on(Phaser.Textures.Events.ADD, (key: string) => key.startsWith("icon ") && redraw());
  }

  override update(): void {
    this.#layOut();
    if (this.#stale) this.#drawItems();
    this.#stale = false;
    this.#drawState();
  }

  /** The close button is the game's own. */
  press(point: Point): void {
    const { chest } = this.layout;
    if (chest && contains(chest.close, point)) void this.#inventory.close(chest.id);
  }

  #layOut(): void {
    const key = `${this.scale.width} ${this.#inventory.opened()[0]?.id}`;
    if (key === this.#laidOutFor) return;
    for (const remove of this.#removers) remove();
    this.layout = layOut(this.#inventory, this.scale.width);
    const { surfaces, chest } = this.layout;
    // An item that is let go on the frame must not fall through to the ground.
    const frame: Surface[] = chest ? [{ cover: true, rect: () => chest.frame }] : [];
    this.#removers = [...frame, ...surfaces].map((surface) => this.#ui.addSurface(surface));
    [this.#laidOutFor, this.#stale] = [key, true];
  }

  #drawItems(): void {
    const [graphics, { cell, surfaces, chest }] = [this.#below.clear().lineStyle(1, COLORS.line), this.layout];
    this.#pictures.removeAll(true);
    if (chest) {
      const { frame, close } = chest;
      graphics.fillStyle(COLORS.panel).fillRoundedRect(frame.x, frame.y, frame.width, frame.height, 8);
      this.#write(this.#ui.titleOf("template", chest.title), frame.x + 10, close.y + close.height / 2, 15).setOrigin(
        0,
        0.5,
      );
      this.#write("×", close.x + close.width / 2, close.y + close.height / 2, 22).setOrigin(0.5);
    }
    for (const surface of surfaces) {
      const { x, y, width, height } = surface.rect() as Rect;
      for (let top = y; top < y + height; top += cell) {
        for (let left = x; left < x + width; left += cell) {
          graphics.fillStyle(COLORS.well).fillRect(left, top, cell, cell).strokeRect(left, top, cell, cell);
        }
      }
      const inGrid = "container" in surface && surface.slot === undefined;
      for (const { item, rect } of this.#ui.itemsOn(surface))
        this.#drawItem(item, rect, inGrid ? (item.place.rot ?? 0) : 0);
      if ("quickSlot" in surface) this.#write(`${surface.quickSlot}`, x + 4, y + 3, 10);
    }
  }

  #drawItem(item: Item, { x, y, width, height }: Rect, rot: number): void {
    this.#below.fillStyle(COLORS.item).fillRect(x + 2, y + 2, width - 4, height - 4);
    const [w, h] = rot % 180 === 0 ? [width - 8, height - 8] : [height - 8, width - 8];
    const key = this.#iconOf(item.kind, w, h);
    if (key) this.#pictures.add(this.add.image(x + width / 2, y + height / 2, key).setAngle(rot));
    if (item.quantity > 1) this.#write(`${item.quantity}`, x + width - 3, y + height - 2, 12).setOrigin(1);
  }

  /** What changes from frame to frame: progress, the keyboard's focus, and the verdict under a drag. */
  #drawState(): void {
    const [graphics, { drag, focus }] = [this.#above.clear(), this.#ui.state()];
    const fill = (color: number, alpha: number, { x, y, width, height }: Rect): unknown =>
      graphics.fillStyle(color, alpha).fillRect(x, y, width, height);
    for (const surface of this.layout.surfaces) {
      for (const { item, rect } of this.#ui.itemsOn(surface)) {
        const { progress = 1 } = this.#ui.progressOf(item) ?? {};
        const isAt = (spot?: Surface, id?: string): boolean => spot === surface && id === item.id;
        const hidden = isAt(drag?.source, drag?.item.id) ? 1 : 1 - progress;
        fill(COLORS.well, 0.7, { ...rect, y: rect.y + rect.height * (1 - hidden), height: rect.height * hidden });
        if (isAt(focus?.surface, focus?.item.id)) {
          graphics.lineStyle(3, COLORS.accent).strokeRect(rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2);
        }
      }
    }
    if (drag?.target && this.layout.surfaces.includes(drag.target.surface)) {
      fill(drag.verdict?.ok ? COLORS.ok : COLORS.refused, 0.45, drag.target.rect);
    }
  }

  /** The key of a texture, once it has loaded. */
  #iconOf(kind: string, width: number, height: number): string | undefined {
    const [key, url] = [`icon ${kind} ${width} ${height}`, iconUrl(this.#inventory.catalog.definition(kind))];
    if (this.textures.exists(key)) return key;
    if (!url || this.#requested.has(key)) return undefined;
    this.#requested.add(key);
    const image = new Image();
    image.onload = () => this.textures.addImage(key, image);
    image.src = url.replace("svg%20", `svg%20${encodeURIComponent(`width="${width}" height="${height}" `)}`);
    return undefined;
  }

  #write(text: string, x: number, y: number, fontSize: number): Phaser.GameObjects.Text {
    const label = this.add.text(x, y, text, { fontFamily: "system-ui, sans-serif", fontSize, color: "#e7e9ee" });
    this.#pictures.add(label);
    return label;
  }
}

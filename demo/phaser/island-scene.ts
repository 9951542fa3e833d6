import type { Room } from "@colyseus/sdk";
import type { InventoryClient, Position } from "colyseus-inventory/client";
import type { LootState } from "colyseus-inventory/rooms";
import Phaser from "phaser";
import { coast, distance } from "../../rooms/sample/island.ts";
import { Movement } from "../play/movement.ts";
import { Walkers } from "../play/walkers.ts";

/** Pixels to a unit of position. */
const UNIT = 36;
const COAST = Array.from({ length: 90 }, (_, step) => coast((step * Math.PI) / 45, 0.6));

/** The map, in a few plain shapes. A click walks, opens a chest or picks something up, and so do the arrows and E. */
export class IslandScene extends Phaser.Scene {
  readonly #inventory: InventoryClient;
  readonly #room: Room;
  readonly #walkers: Walkers;
  readonly #movement: Movement;
  #graphics!: Phaser.GameObjects.Graphics;

  constructor(room: Room, inventory: InventoryClient) {
    super("island");
    this.#room = room;
    this.#inventory = inventory;
    this.#walkers = new Walkers(room.sessionId);
    this.#movement = new Movement(room, this.#walkers);
    room.onStateChange((state: LootState) => this.#walkers.update(state));
    this.#walkers.update(room.state);
  }

  create(): void {
    this.#graphics = this.add.graphics();
    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    const [left, right, up, down] = ["LEFT", "RIGHT", "UP", "DOWN"].map((name) => keyboard.addKey(name, false));
    const axis = (less = left, more = right): number => Number(more?.isDown) - Number(less?.isDown);
    const steer = (): void => this.#movement.head({ x: axis(left, right), y: axis(up, down) });
    for (const key of [left, right, up, down]) key?.on("down", steer).on("up", steer);
    keyboard.on("keydown-E", () => this.#useNearest(this.#own, Number.POSITIVE_INFINITY));
  }

  override update(): void {
    const graphics = this.#graphics.clear();
    const outline = COAST.map((point) => new Phaser.Math.Vector2(this.toScreen(point)));
    graphics.fillStyle(0xe4cf98).fillPoints(outline, true).lineStyle(2, 0x2a1c14);
    for (const { position } of this.#inventory.chests()) {
      const { x, y } = this.toScreen(position);
      graphics
        .fillStyle(0x96602f)
        .fillRect(x - 16, y - 12, 32, 24)
        .strokeRect(x - 16, y - 12, 32, 24);
    }
    const dot = (position: Position, radius: number, color: number): void => {
      const { x, y } = this.toScreen(position);
      graphics.fillStyle(color).fillCircle(x, y, radius).strokeCircle(x, y, radius);
    };
    for (const { position } of this.#inventory.worldItems()) dot(position, 6, 0xe9b95c);
    (this.#room.state as LootState).walkers.forEach((walker, sessionId) => {
      dot(walker, 12, sessionId === this.#room.sessionId ? 0xd9534f : 0x5b8bd9);
    });
  }

  /** The player is in the middle. */
  toScreen({ x, y }: Position): Position {
    const [own, { width, height }] = [this.#own, this.scale];
    return { x: width / 2 + (x - own.x) * UNIT, y: height / 2 + (y - own.y) * UNIT };
  }

  press({ x, y }: Position): void {
    const origin = this.toScreen({ x: 0, y: 0 });
    const place = { x: (x - origin.x) / UNIT, y: (y - origin.y) / UNIT };
    if (!this.#useNearest(place, 0.7)) this.#movement.walkTo(place);
  }

  get #own(): Position {
    return this.#walkers.own ?? { x: 0, y: 0 };
  }

  #useNearest(place: Position, within: number): boolean {
    const inventory = this.#inventory;
    const [nearest] = [...inventory.chests(), ...inventory.worldItems()]
      .filter(({ position }) => distance(position, place) < within)
      .sort((a, b) => distance(a.position, place) - distance(b.position, place));
    if (!nearest) return false;
    const { id, position } = nearest;
    this.#movement.approach(position, () => void (inventory.chest(id) ? inventory.open(id) : inventory.pickUp(id)));
    return true;
  }
}

import { createHash } from "node:crypto";
import { type SchemaType, schema, t } from "@colyseus/schema";
import { type Client, CloseCode, definePlugins, Room } from "colyseus";
import {
  type ActionContext,
  InventoryPlugin,
  type InventoryPluginOptions,
  inventoryField,
  type Position,
  type RoomInventory,
  type Transaction,
  type WorldOptions,
} from "colyseus-inventory";
import { guestId } from "./guest.ts";
import { type SavedWalkers, savedWalkers } from "./saved-walkers.ts";

/** `look` is an arbitrary number that a player keeps across logins, from which to pick a name or a face. */
export const Walker = schema({ x: t.float64(), y: t.float64(), health: t.number(), look: t.uint32() }, "Walker");
export type Walker = SchemaType<typeof Walker>;

export const LootState = schema({ walkers: t.map(Walker), inventory: inventoryField() }, "LootState");
export type LootState = SchemaType<typeof LootState>;

export interface LootRoomOptions extends Omit<InventoryPluginOptions, "world"> {
  readonly world: Omit<WorldOptions, "position">;
  /** In units of position a second. Default: 8. */
  readonly speed?: number;
  /** Where a player appears who has no usable saved position. Default: 0,0. */
  readonly start?: (client: Client) => Position;
  /** Where a step towards a position ends, which keeps players on the map. Default: right there. */
  readonly confine?: (position: Position) => Position;
}

export interface LootRoom extends Room<{ state: LootState }> {
  plugins: { inventory: RoomInventory };
}

const FULL_HEALTH = 100;
const STARTING_HEALTH = 60;
const STEP_MS = 50;
const RECONNECT_SECONDS = 30;
/** In units of position. `confine` may round a position that it gave before. */
const TOLERANCE = 1e-6;

/**
 * A room in which players walk about a flat map and loot it. They send `"walk"` with an `{ x, y }` to head for,
 * and `"stop"`. They join with `{ secret }`, unless `owner` says who they are.
 * It has the effect `heal`, which takes an `amount` and is refused at full health, and the attribute `speed` adds that share to a player's pace.
 * Health and position are saved with each player's inventory.
 */
export function createLootRoom({
  world,
  speed = 8,
  start = () => ({ x: 0, y: 0 }),
  confine = (position) => position,
  ...options
}: LootRoomOptions): new () => LootRoom {
  const isAllowed = (position: Position): boolean => {
    const { x, y } = confine(position);
    return Math.hypot(x - position.x, y - position.y) < TOLERANCE;
  };
  return class extends Room<{ state: LootState }> {
    override state = new LootState();
    readonly #walkersModule = savedWalkers({
      world,
      roomId: () => this.roomId,
      walkerOf: (sessionId) => this.state.walkers.get(sessionId),
    });
    override plugins = definePlugins([
      new InventoryPlugin({
        ...options,
        owner: options.owner ?? ((_, { secret }) => guestId(secret)),
        effects: {
          heal: {
            transact: (tx, context): void => this.#heal(tx, context),
            handler: ({ client }) => this.state.walkers.get(client.sessionId)?.health,
          },
          ...options.effects,
        },
        modules: [this.#walkersModule, ...(options.modules ?? [])],
        world: { ...world, position: ({ sessionId }) => this.state.walkers.get(sessionId) },
      }),
    ]);
    readonly #goals = new Map<string, Position>();

    override onCreate(): void {
      this.onMessage("walk", ({ sessionId }: Client, message: unknown) => {
        const { x, y } = Object(message);
        if (Number.isFinite(x) && Number.isFinite(y)) this.#goals.set(sessionId, { x, y });
      });
      this.onMessage("stop", ({ sessionId }: Client) => this.#goals.delete(sessionId));
      this.setTimestep((elapsedMs) => this.#step((speed * elapsedMs) / 1000), STEP_MS);
    }

    override onJoin(client: Client): void {
      const { id } = this.plugins.inventory.player(client);
      const saved = this.#saved.load(id);
      // One who left with no health begins anew.
      const { health = STARTING_HEALTH, position } = saved && saved.health > 0 ? saved : {};
      const { x, y } = position && isAllowed(position) ? position : start(client);
      const look = createHash("sha256").update(id).digest().readUInt32BE();
      this.state.walkers.set(client.sessionId, new Walker({ x, y, health, look }));
    }

    override onDrop(client: Client, code?: number): void {
      this.#goals.delete(client.sessionId);
      // A page that was closed or reloaded will not reconnect, and its walker should not stand about waiting.
      if (code !== CloseCode.GOING_AWAY) this.allowReconnection(client, RECONNECT_SECONDS).catch(() => {});
    }

    override onLeave({ sessionId }: Client): void {
      this.#saved.save(sessionId);
      this.state.walkers.delete(sessionId);
      this.#goals.delete(sessionId);
    }

    get #saved(): SavedWalkers {
      return this.plugins.inventory.module(this.#walkersModule);
    }

    #heal(tx: Transaction, { client: { sessionId }, inventory, params }: ActionContext): void {
      const walker = this.state.walkers.get(sessionId);
      if (!walker) return;
      if (walker.health >= FULL_HEALTH && Number(params.amount) > 0) tx.refuse("vetoed", "You are at full health.");
      const health = Math.min(FULL_HEALTH, walker.health + Number(params.amount ?? 0));
      this.#saved.heal(tx, { sessionId, inventory }, health);
    }

    /** The server does the walking, so that a client cannot claim to be within reach. */
    #step(stride: number): void {
      for (const [sessionId, goal] of this.#goals) {
        const walker = this.state.walkers.get(sessionId);
        if (!walker) continue;
        const [dx, dy] = [goal.x - walker.x, goal.y - walker.y];
        const { inventory } = this.plugins;
        const { speed: bonus = 0 } = inventory.bonuses(inventory.player(sessionId).id).attributes;
        const share = (stride * Math.max(0.1, 1 + bonus)) / Math.hypot(dx, dy);
        const { x, y } = confine(share < 1 ? { x: walker.x + dx * share, y: walker.y + dy * share } : goal);
        walker.assign({ x, y });
        if (!(share < 1)) this.#goals.delete(sessionId);
      }
    }
  };
}

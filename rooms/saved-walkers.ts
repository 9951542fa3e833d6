import {
  defineModule,
  type Module,
  type PerRoom,
  type Player,
  type Position,
  type Transaction,
  type WorldOptions,
} from "colyseus-inventory";

interface LiveWalker extends Position {
  health: number;
}

/** The module's state on a player's inventory. */
type SavedWalker = {
  readonly x: number;
  readonly y: number;
  /** Which world the position is in. */
  readonly world: string;
  readonly health: number;
  /**
   * The sum of all healing. A game deals damage by writing a walker's `health`, so the saved health may be out of
   * date, and only this tells what an undo must take back.
   */
  readonly healed: number;
};

export interface SavedWalkers {
  /** What a player had when last saved. It has no position if that was in another world. */
  load(inventory: string): { readonly health: number; readonly position?: Position } | undefined;
  /** It does nothing for a player whose inventory has gone to a newer login. */
  save(sessionId: string): void;
  /** Makes a walker's new health part of a transaction. The walker gets it at the commit, and loses it at an undo. */
  heal(tx: Transaction, player: PlayerIds, health: number): void;
}

type PlayerIds = Pick<Player, "sessionId" | "inventory">;

interface SavedWalkersOptions {
  readonly world: Pick<WorldOptions, "save" | "map">;
  roomId(): string;
  walkerOf(sessionId: string): LiveWalker | undefined;
}

/** The most walking and damage that a crash can lose. */
const SAVE_INTERVAL_MS = 5000;

/** Keeps each player's health and position in their inventory's state. */
export function savedWalkers({ world, roomId, walkerOf }: SavedWalkersOptions): Module<SavedWalkers> {
  return defineModule({
    name: "rooms/walkers",
    setup(host) {
      const resolve = <T>(option: PerRoom<T>): unknown =>
        option instanceof Function ? option(host.roomOptions) : option;
      const savedIn = host.stateOf<SavedWalker>;
      const name = resolve(world.save);
      // An unsaved world ends with its room, so the next room's is another.
      const here = JSON.stringify([name === false ? { room: roomId() } : name, resolve(world.map)]);

      /** `health` is given for healing. */
      function write(tx: Transaction, { sessionId, inventory }: PlayerIds, health?: number): void {
        const walker = walkerOf(sessionId);
        if (!walker) return;
        const last = savedIn(inventory);
        const healed = (last?.healed ?? 0) + (health === undefined ? 0 : health - walker.health);
        const next: SavedWalker = { x: walker.x, y: walker.y, world: here, health: health ?? walker.health, healed };
        const changed = Object.entries(next).some(([field, value]) => last?.[field as keyof SavedWalker] !== value);
        if (changed) host.setState(tx, inventory, next);
      }
      const save = (player: Player): void => void host.transact((tx) => write(tx, player));

      host.timers.after(SAVE_INTERVAL_MS, function saveAll() {
        host.timers.after(SAVE_INTERVAL_MS, saveAll);
        for (const player of host.players.active()) save(player);
      });

      host.on("changes", (changes, cause, players) => {
        for (const change of changes) {
          if (change.type !== "inventory" || !change.before || !change.after) continue;
          const after = savedIn(change.after);
          const gain = (after?.healed ?? 0) - (savedIn(change.before)?.healed ?? 0);
          if (gain === 0) continue;
          const candidates = cause === "undo" ? host.players.active() : players;
          const player = candidates.find(({ inventory }) => inventory === change.inventory);
          const walker = player && walkerOf(player.sessionId);
          if (walker) walker.health = after && cause === "commit" ? after.health : walker.health + gain;
        }
      });

      return {
        load(inventory) {
          const saved = savedIn(inventory);
          if (!saved) return undefined;
          const { x, y, health } = saved;
          return { health, position: saved.world === here ? { x, y } : undefined };
        },
        save(sessionId) {
          const player = host.players.get(sessionId);
          if (player) save(player);
        },
        heal: write,
      };
    },
  });
}

import assert from "node:assert/strict";
import type { Change, Kind, RoomInventory } from "colyseus-inventory";
import { assertInvariants } from "./invariants.ts";
import { assertInSync, type TestPlayer } from "./players.ts";
import { Choices, randomRequests } from "./random-requests.ts";

export interface PlayOptions {
  /** It fixes the choices. The order in which requests reach the server is still the network's. Default: 1. */
  readonly seed?: string | number;
  /** In each round every player sends a few requests at once, and then everything is checked. Default: 30. */
  readonly rounds?: number;
}

const REQUESTS_PER_ROUND = 4;
/** The reasons of transactions that must leave as many units of each kind as there were. */
const CONSERVING = new Set(["move", "split", "swap", "moveAll", "sort", "fold", "drop", "pickUp", "trade"]);

/**
 * Gives some players random items of the room's catalog, and has their clients move them about. Throws, with the
 * seed, if a verb makes or loses a unit, an invariant breaks, a request ends in `server_error` or a client differs from
 * the server. Resolves with how often each verb succeeded.
 */
export async function playRandomly(
  plugin: RoomInventory,
  players: readonly TestPlayer[],
  { seed = 1, rounds = 30 }: PlayOptions = {},
): Promise<Record<string, number>> {
  const choices = new Choices(seed);
  const worked: Record<string, number> = {};
  const faults: string[] = [];
  const stop = plugin.on("commit", (changes) => faults.push(...unitsMadeOrLost(changes)));
  const play = async (player: TestPlayer): Promise<void> => {
    const others = players.filter((each) => each !== player);
    const [verb, send] = choices.of(Object.entries(randomRequests(player, others, choices))) ?? [];
    const outcome = await send?.();
    if (verb && outcome?.ok) worked[verb] = (worked[verb] ?? 0) + 1;
    else if (outcome?.ok === false && outcome.code === "server_error") faults.push(`The server threw in ${verb}.`);
  };
  let round = 1;
  try {
    for (; round <= rounds; round++) {
      for (const { own } of players) {
        const { kind = "" as Kind, maxStack = 1 } = choices.of(plugin.catalog.items) ?? {};
        plugin.add(kind, own, { quantity: 1 + choices.below(Math.min(maxStack, 20)), seed: choices.below(2 ** 31) });
      }
      await Promise.all(players.flatMap((player) => Array.from({ length: REQUESTS_PER_ROUND }, () => play(player))));
      assert.deepEqual(faults, []);
      await Promise.all(players.map((player) => assertInSync(plugin, player)));
      const seen = players.flatMap(({ inventory }) => [inventory, inventory.inbox(), ...inventory.opened()]);
      assertInvariants(plugin, new Set(seen.map(({ id }) => id)));
    }
  } catch (cause) {
    throw new Error(`Random play with the seed ${seed} failed in round ${round}. ${(cause as Error).message}`, {
      cause,
    });
  } finally {
    stop();
  }
  return worked;
}

function unitsMadeOrLost(changes: readonly Change[]): string[] {
  const net = new Map<string, number>();
  for (const change of changes) {
    if (change.type === "inventory" || change.type === "moved" || !CONSERVING.has(change.reason)) continue;
    const { kind, quantity } = change.item;
    const gain =
      change.type === "changed" ? quantity - change.before.quantity : change.type === "added" ? quantity : -quantity;
    net.set(kind, (net.get(kind) ?? 0) + gain);
  }
  return [...net].flatMap(([kind, gain]) => (gain === 0 ? [] : `A verb changed the units of ${kind} by ${gain}.`));
}

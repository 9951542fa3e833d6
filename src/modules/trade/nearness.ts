import { notFound } from "../../engine/arguments.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import type { Player } from "../../verbs/player.ts";

/** What trade uses of the world module. */
interface Space {
  readonly reach: number;
  distanceBetween(first: Player, second: Player): number;
  sees(viewer: Player, other: Player): boolean;
}

export type NearnessCheck = (player: Player, partner: Player) => Refusal | undefined;

/** A partner must be connected, and within reach if there is a world. One out of sight is refused as if they did not exist. */
export function checkNearness(space: Space | undefined, reach = space?.reach ?? Infinity): NearnessCheck {
  return (player, partner) => {
    if (!partner.connected) return notFound(partner.sessionId);
    const distance = space?.distanceBetween(player, partner) ?? 0;
    if (distance <= reach && distance < Infinity) return undefined;
    return space?.sees(player, partner)
      ? refusal("out_of_reach", "That player is too far away.")
      : notFound(partner.sessionId);
  };
}

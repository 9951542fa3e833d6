import type { WithReason } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { Tree } from "../tree.ts";

export interface SendOptions extends WithReason {
  /** Shown to the recipient: up to 500 characters. Default: none. */
  readonly note?: string;
  /** The name that the recipient sees. Never pass an owner id. Default: none. */
  readonly sender?: string;
  /** It does not arrive before this time, in epoch milliseconds. Default: at once. */
  readonly notBefore?: number;
  /** If it has not arrived this long after it first could, it returns to the player who had it. Default: never. */
  readonly returnAfterMs?: number;
}

/** The engine knows no owners, so whatever saves it does the work. */
export function send(
  tree: Tree,
  itemIds: readonly string[],
  owner: string | number,
  options: SendOptions = {},
): string {
  return tree.send?.(itemIds, owner, options) ?? refuse("not_accepted", "Only a room or a store can send parcels.");
}

import { ClientState } from "@colyseus/core";
import { keyOf } from "../../saving/keys.ts";
import type { LeaseRequest } from "../../saving/lease-request.ts";
import type { Leases } from "../../saving/leases.ts";
import type { OwnerId } from "../join-options.ts";
import type { Session } from "./session.ts";

interface Wanted extends Omit<LeaseRequest, "key" | "saved" | "yields"> {
  readonly owner: OwnerId | undefined;
  /** Undefined for the player's main inventory. */
  readonly name?: string;
}

/** The owner ids `7` and `"7"` have the same key. */
export function keyFor({ sessionId }: Session, owner: OwnerId | undefined, name: string | undefined): string {
  return owner === undefined ? `unsaved:${keyOf("player", sessionId, name)}` : keyOf("player", owner, name);
}

/** The request for one of an owner's inventories, which `session` is the first of some `users` to want. */
export function leaseRequestFor(
  leases: Leases,
  session: Session,
  users: Iterable<Session>,
  { owner, name, ...rest }: Wanted,
): LeaseRequest {
  return {
    ...{ key: keyFor(session, owner, name), saved: owner !== undefined, yields: true, inbox: true },
    // All that is an owner's belongs to their main inventory, whoever loads it. An account has none, so its stash is
    // nobody's, and bound items stay out of it.
    belongsTo: (main) => (name === undefined ? main : leases.get(keyFor(session, owner, undefined))?.main),
    // Until a join has ended, a closed socket shows only in the client's state.
    isWanted: () =>
      [...users].some(({ ended, joined, client }) => !ended && (joined || client.state !== ClientState.LEAVING)),
    busyMs: () => Math.max(0, ...Array.from(users, ({ busyMs }) => busyMs)),
    ...rest,
  };
}

import { z } from "zod";
import type { Json } from "../../catalog/json.ts";
import { notFound } from "../../engine/arguments.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import { arrivedIn } from "../../protocol/records.ts";
import { defineModule, type Host, type Module } from "../../server/host/module.ts";
import type { OwnerId } from "../../server/join-options.ts";
import { is, isFunction } from "../../server/option-formats.ts";
import type { Client, Player } from "../../verbs/player.ts";
import { type ParcelsApi, type SendRequest, send } from "./send.ts";

export interface ParcelOptions {
  /** The owner whom a player means by a name, or undefined if they may not send there. Never return `to` unchecked. */
  recipient(client: Client, to: string): OwnerId | undefined | Promise<OwnerId | undefined>;
  /** The name that recipients see. Default: none. */
  sender?(client: Client): string | undefined;
  /** When a parcel that has not arrived comes back. Default: 30 days. */
  readonly returnAfterMs?: number;
}

export const parcelsFormat = z.strictObject({
  recipient: is(isFunction, "must be a function of the client and a name."),
  sender: is(isFunction, "must be a function of the client.").optional(),
  returnAfterMs: z.int().min(0).optional(),
});

const DEFAULT_RETURN_MS = 30 * 86_400_000;

/** Tells players who sent what is in their inbox and, with `options`, lets them send. */
export function parcelsModule(options: ParcelOptions | undefined): Module<ParcelsApi> {
  return defineModule({
    name: "parcels",
    verbs: [send],
    setup(host) {
      replicateArrivals(host);
      return {
        send: async (player, request) =>
          options
            ? sendFor(host, options, player, request)
            : refusal("not_accepted", "Players cannot send parcels here."),
      };
    },
  });
}

function replicateArrivals(host: Host): void {
  const arrivals = host.replicatedMap({ audience: "own" });
  const byInbox = new Map<string, Player>();
  const write = ({ sessionId, inbox }: Player): void => {
    const record = host.reads.inventoryOf(inbox);
    const parcels = record ? arrivedIn(record, (id) => host.reads.item(id)) : [];
    if (parcels.length > 0) arrivals.set(sessionId, parcels as unknown as Json);
    else arrivals.delete(sessionId);
  };
  host.on("join", (player) => {
    byInbox.set(player.inbox, player);
    write(player);
  });
  host.on("leave", (player) => {
    if (byInbox.get(player.inbox) === player) byInbox.delete(player.inbox);
    arrivals.delete(player.sessionId);
  });
  host.on("changes", (changes) => {
    let touched: Set<Player> | undefined;
    for (const change of changes) {
      const player = byInbox.get(change.inventory) ?? (change.type === "moved" ? byInbox.get(change.from) : undefined);
      if (player) touched = (touched ?? new Set<Player>()).add(player);
    }
    touched?.forEach(write);
  });
}

async function sendFor(
  host: Host,
  options: ParcelOptions,
  player: Player,
  request: SendRequest,
): Promise<Outcome<string>> {
  const { items, to, note } = request;
  const found = options.recipient(player.client, to);
  // A plain answer is not awaited, so that the player's next request stays behind this one.
  const owner = typeof found === "object" ? await found : found;
  if (player.ended) return player.ended;
  if (owner === undefined || owner === null) return refusal("not_found", "There is no such recipient.");
  if (String(owner) === String(player.owner)) return refusal("not_accepted", "Players cannot send to themselves.");
  const gone = items.find((id) => host.reads.inventoryOf(id)?.id !== player.inventory);
  if (gone !== undefined) return notFound(gone);
  const { returnAfterMs = DEFAULT_RETURN_MS } = options;
  const sender = options.sender?.(player.client);
  const outcome = host.transact((tx) => tx.send(items, owner, { note, sender, returnAfterMs }), { players: [player] });
  const saved = outcome.ok ? await host.saved() : outcome;
  return saved.ok ? outcome : saved;
}

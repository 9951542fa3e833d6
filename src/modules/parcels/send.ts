import type { Outcome } from "../../engine/outcome.ts";
import { defineVerb } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";

export interface SendRequest {
  readonly items: readonly string[];
  /** What the game's `recipient` turns into an owner. */
  readonly to: string;
  readonly note?: string;
}

export interface ParcelsApi {
  send(player: Player, request: SendRequest): Promise<Outcome<string>>;
}

export const send = defineVerb({
  name: "send",
  input: (z, f) => z.strictObject({ items: z.array(f.item("own")).min(1), to: f.name(), note: z.string().optional() }),
  handle: ({ use, player }, request) => use<ParcelsApi>("parcels").send(player, request),
});

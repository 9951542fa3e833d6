import { DONE, type Outcome } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { MoveOptions } from "../../engine/verbs/move.ts";
import { defineVerb, type VerbContext } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { WorldItem } from "./records.ts";

/** What the module offers its verbs. Their access has been checked. */
export interface PlayerSide {
  open(player: Player, id: string): Promise<Outcome<string>>;
  pickUp(tx: Transaction, itemId: string, to: PartialPlace, quantity: number | undefined): Item[];
  drop(tx: Transaction, player: Player, itemId: string, options: MoveOptions): WorldItem;
  haul(player: Player, itemId: string): Promise<Outcome<void>>;
  putDown(player: Player): void;
}

const worldOf = ({ use }: VerbContext): PlayerSide => use<{ playerSide: PlayerSide }>("world").playerSide;

export const WORLD_VERBS = [
  defineVerb({
    name: "open",
    input: (z, f) => z.strictObject({ id: f.id("world/any") }),
    handle: (context, { id }) => worldOf(context).open(context.player, id),
  }),
  defineVerb({
    name: "pickUp",
    input: (z, f) =>
      z.strictObject({ item: f.id("world/item"), to: f.place("put").optional(), quantity: f.quantity().optional() }),
    run: (context, { item, to = { parent: context.inventory }, quantity }) =>
      worldOf(context).pickUp(context.tx, item, to, quantity),
  }),
  defineVerb({
    name: "drop",
    input: (z, f) =>
      z.strictObject({
        item: f.item("take"),
        quantity: f.quantity().optional(),
        from: f.place("unchecked").optional(),
      }),
    run: (context, { item, quantity, from }) =>
      worldOf(context).drop(context.tx, context.player, item, { quantity, from }),
  }),
  defineVerb({
    name: "haul",
    input: (z, f) => z.strictObject({ item: f.id("world/item") }),
    handle: (context, { item }) => worldOf(context).haul(context.player, item),
  }),
  defineVerb({
    name: "putDown",
    handle(context) {
      worldOf(context).putDown(context.player);
      return DONE;
    },
  }),
] as const;

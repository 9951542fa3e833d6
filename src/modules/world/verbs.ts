import { DONE } from "../../engine/outcome.ts";
import type { Session } from "../../server/players/session.ts";
import type { WorldVerbs } from "../../server/world/world-verbs.ts";
import { defineVerb, type VerbContext } from "../../verbs/define-verb.ts";

/** Looking at an item on the ground takes about a tenth as long as going through one. */
const SIGHTED_PER_ITEM = 10;

const worldOf = ({ use }: VerbContext): WorldVerbs => use<{ verbs: WorldVerbs }>("world").verbs;

/** A change on the ground has every player nearby look at all that they see again. */
function groundCost(context: VerbContext): number {
  return Math.floor(worldOf(context).reach.itemsInSight(context.player as Session) / SIGHTED_PER_ITEM);
}

export const WORLD_VERBS = [
  defineVerb({
    name: "open",
    input: (z, f) => z.strictObject({ id: f.id("world/any") }),
    async handle(context, { id }) {
      const outcome = await context
        .use<Saved>("world")
        .onceSaved(await worldOf(context).open(context.player as Session, id));
      if (!outcome.ok) context.player.close(id);
      return outcome;
    },
  }),
  defineVerb({
    name: "pickUp",
    input: (z, f) =>
      z.strictObject({ item: f.id("world/item"), to: f.place("put").optional(), quantity: f.quantity().optional() }),
    cost: groundCost,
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
    cost: groundCost,
    run: (context, { item, quantity, from }) =>
      worldOf(context).drop(context.tx, context.player as Session, item, { quantity, from }),
  }),
  defineVerb({
    name: "haul",
    input: (z, f) => z.strictObject({ item: f.id("world/item") }),
    cost: groundCost,
    handle: (context, { item }) =>
      context.use<Saved>("world").onceSaved(worldOf(context).hauling.haul(context.player as Session, item)),
  }),
  defineVerb({
    name: "putDown",
    cost: groundCost,
    handle(context) {
      worldOf(context).hauling.putDown(context.player as Session);
      return DONE;
    },
  }),
] as const;

interface Saved {
  onceSaved<T extends { ok: boolean }>(outcome: T): Promise<T>;
}

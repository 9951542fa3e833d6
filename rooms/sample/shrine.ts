// A game's own verb, rule and module: treasure that is left at the shrine earns favour, and some gear needs favour.
import {
  type Change,
  defineModule,
  defineVerb,
  type Item,
  type Reads,
  type Rule,
  type World,
} from "colyseus-inventory";
import { favourNeeded, favourWorth, SHRINE } from "./favour.ts";

const favourOf = (reads: Reads, inventory: string): number => Number(reads.inventoryOf(inventory)?.state.favour ?? 0);

/** Gives up one unit of a treasure. The item and the favour are one transaction, so no crash can come between them. */
export const sacrifice = defineVerb({
  name: "island/sacrifice",
  // Before any step runs, the chest is known to be within reach and the item to be the player's.
  input: (z, f) => z.strictObject({ shrine: f.id("world/chest"), item: f.item("own") }),
  codes: ["unworthy"],
  authorize({ use, refuse }, { shrine }) {
    if (use<World>("world").chest(shrine)?.template !== SHRINE) refuse("no_station", "That is no shrine.");
  },
  run({ tx, inventory, refuse }, { item }) {
    const worth = favourWorth(tx.catalog, tx.item(item) as Item);
    if (worth === 0) refuse("unworthy", "The sea wants only treasure.");
    tx.remove(item, { quantity: 1 });
    tx.setInventoryState(inventory, { favour: favourOf(tx, inventory) + worth });
    return worth;
  },
});

/** The item that a change puts into a player's equipment or takes in hand. */
function equippedBy(change: Change, reads: Reads): Item | undefined {
  if (change.type === "inventory") {
    const hand = change.after?.hand;
    return hand && hand !== change.before?.hand ? reads.item(hand) : undefined;
  }
  const placed = change.type === "added" || change.type === "moved";
  return placed && change.item.place.container === "equipment" ? change.item : undefined;
}

/** It looks at the result, so it holds for a move, a swap, a pick-up and a trade alike. */
export const gearNeedsFavour: Rule = ({ changes, inventory, reads }) => {
  for (const change of changes) {
    const item = change.inventory === inventory && equippedBy(change, reads);
    const needed = item ? favourNeeded(reads.catalog, item) : 0;
    if (needed > favourOf(reads, inventory)) return `That needs ${needed} favour. Leave treasure at the shrine.`;
  }
  return undefined;
};

/** An inventory's state stays on the server, so this replicates each player's favour, by session id. */
export const shrine = defineModule({
  name: "island/shrine",
  verbs: [sacrifice],
  setup(host) {
    const board = host.replicatedMap({ audience: "all" });
    host.on("join", ({ sessionId, inventory }) => board.set(sessionId, favourOf(host.reads, inventory)));
    host.on("leave", ({ sessionId }) => board.delete(sessionId));
    // This also hears an undo, so the board never keeps favour that the store refused.
    host.on("changes", (changes) => {
      for (const change of changes) {
        if (change.type !== "inventory" || change.before?.state.favour === change.after?.state.favour) continue;
        const player = host.players.active().find(({ inventory }) => inventory === change.inventory);
        if (player) board.set(player.sessionId, favourOf(host.reads, player.inventory));
      }
    });
  },
});

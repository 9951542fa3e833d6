// Compiled, and never run. Each `@ts-expect-error` is a mistake that must not compile.
import { defineModule, defineVerb, type InventoryPluginOptions, type RoomInventory } from "colyseus-inventory";
import type { InventoryClient } from "colyseus-inventory/client";

const buy = defineVerb({
  name: "game/buy",
  input: (z, f) => z.strictObject({ kind: f.name(), quantity: f.quantity().default(1) }),
  codes: ["sold_out"],
  run({ tx, inventory, refuse }, { kind, quantity }) {
    if (quantity > 9) refuse("sold_out", "There are nine.");
    if (quantity > 8) tx.refuse("sold_out", "One is reserved.");
    // @ts-expect-error
    if (quantity > 7) refuse("sold_uot", "Misspelled.");
    return tx.add(kind, { parent: inventory }, { quantity }).length;
  },
});
const rest = defineVerb({ name: "game/rest", durationMs: 100, after: ({ client }) => client.sessionId });
const bank = defineModule({ name: "game/bank", verbs: [buy], setup: async () => ({ rate: 2 }) });

export const options: Partial<InventoryPluginOptions> = {
  verbs: [buy, rest],
  modules: [bank],
  veto: (request) => (request.verb === "drop" ? request.item.startsWith("a") : request.verb === "game/buy"),
};

export async function play(inventory: InventoryClient, plugin: RoomInventory): Promise<void> {
  const bought = await inventory.perform(buy, { kind: "gem" });
  if (bought.ok) bought.value satisfies number;
  else if (bought.code === "sold_out" || bought.code === "no_space") return;
  // @ts-expect-error
  else if (bought.code === "sold_uot") return;
  // @ts-expect-error
  await inventory.perform(buy, { knid: "gem" });
  // @ts-expect-error
  await inventory.perform(buy);

  await inventory.perform<typeof buy>("game/buy", { kind: "gem", quantity: 2 });
  // @ts-expect-error
  await inventory.perform<typeof buy>("game/sell", { kind: "gem" });

  const rested = await plugin.player("a session id").perform(rest);
  if (rested.ok) rested.value satisfies string;
  plugin.module(bank).rate satisfies number;
}

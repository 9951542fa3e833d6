import { randomUUID } from "node:crypto";
import type { Catalog } from "colyseus-inventory/engine";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { keyOf } from "../../saving/keys.ts";
import { type AddCommand, COULD_NOT_RUN, Failure, refused, wrongUsage } from "../command.ts";
import { findCatalog, findStore, type GameOptions, savedInventories, withStoreOptions } from "../game/find-game.ts";
import { checkName } from "../game/saved-name.ts";
import { stacks, styled } from "../output/text.ts";

interface Options extends GameOptions {
  readonly key?: string;
  readonly reason?: string;
}

/** A kind may have colons of its own, so text that is a kind as a whole has no quantity. */
function parseStack(catalog: Catalog, text: string): { kind: string; quantity: number } {
  if (catalog.definition(text)) return { kind: text, quantity: 1 };
  const [, kind = text, quantity = "1"] = text.match(/^(.*):([^:]*)$/s) ?? [];
  const isNumber = /^\d+$/.test(quantity);
  if (!catalog.definition(kind)) {
    const [typed, kinds] = [isNumber ? kind : text, catalog.items.map((item) => item.kind)];
    const repair = /^\d+$/.test(text) ? ` Write a quantity as kind:${text}.` : didYouMean(typed, kinds);
    throw refused("not_found", `The catalog has no kind ${quote(typed)}.${repair}`);
  }
  if (!isNumber || Number(quantity) < 1)
    throw wrongUsage(`The quantity in ${quote(text)} must be a whole number from 1.`);
  return { kind, quantity: Number(quantity) };
}

export const addGrant: AddCommand = (program, context) => {
  const command = program
    .command("grant")
    .description("give items to a player, online or not")
    .argument("<owner>", "a player's owner id")
    .argument("<kind[:quantity]...>", "what to give, such as money/coin:500")
    .option("--key <key>", "an owner gets each key once, so the command is safe to repeat (default: a new one)")
    .option("--reason <text>", "for history (default: grant)");
  withStoreOptions(command).action(async (owner: string, texts: string[], options: Options) => {
    const { key = randomUUID(), reason } = options;
    checkName("The owner", owner);
    checkName("The key", key);
    if (reason !== undefined) checkName("The reason", reason);
    const { catalog } = await findCatalog(options);
    const items = texts.map((text) => parseStack(catalog, text));
    const store = await findStore(options, context);
    const saved = await savedInventories(catalog, store);
    // A store that cannot be reached fails here, where it is certain that nothing was given.
    const hasPlayed = (await store.findHold(keyOf("player", owner))).epoch > 0;

    // Before the write, so that the key is known even if the process is killed.
    if (options.key === undefined) context.note(`If no result follows, repeat this with: --key ${key}`);
    const outcome = await saved.grant(owner, items, { key, reason });
    if (!outcome.ok && outcome.code === "store_unavailable") {
      const retry = options.key === undefined ? `with --key ${key}` : "unchanged";
      const message = `The store did not confirm the grant, so it may have been given. Repeat the command ${retry}, and it is given only once.`;
      throw new Failure("unknown_result", COULD_NOT_RUN, message, { key });
    }
    if (!outcome.ok) throw refused(outcome.code, outcome.message);

    const { granted } = outcome.value;
    const arrival = hasPlayed
      ? "The items arrive at the room's next poll, or at the next login."
      : styled("yellow", "Nobody has played under this owner id yet. The items wait for the first login.");
    context.finish({
      ok: true,
      json: { granted, owner, key, items, hasPlayed },
      lines: () =>
        granted
          ? [[styled("green", "Granted"), ` ${stacks(items)} to ${owner}.`], arrival]
          : [`${owner} has had a grant with the key ${quote(key)} already, so nothing was given now.`],
    });
  });
};

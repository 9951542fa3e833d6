import { quote } from "../../catalog/json.ts";
import type { AddCommand } from "../command.ts";
import { findSaved } from "../game/find-game.ts";
import { parseStack } from "../game/stacks.ts";
import { type KeyOptions, keyed, waiting, whereabouts, withKeyOptions } from "../game/writing.ts";
import { type Line, stacks, styled } from "../output/text.ts";

function arrival(hasPlayed: boolean, name: string | undefined): Line {
  if (name !== undefined) {
    const text = `The items wait until a room loads ${quote(name)}.`;
    return hasPlayed ? text : styled("yellow", `This owner has no inventory of that name yet. ${text}`);
  }
  return hasPlayed
    ? "The items arrive by the room's next poll, or at the next login."
    : styled("yellow", "Nobody has played under this owner id yet. The items wait for the first login.");
}

export const addGrant: AddCommand = (program, context) => {
  const command = program
    .command("grant")
    .description("give items to a player, online or not")
    .argument("<owner>", "a player's owner id")
    .argument("<kind[:quantity]...>", "what to give, such as money/coin:500");
  withKeyOptions(command).action(async (owner: string, texts: string[], options: KeyOptions) => {
    const { name, reason } = options;
    const { key, announce, settle } = keyed(owner, options, context);
    const { catalog, store, saved, ping } = await findSaved(options, context);
    const items = texts.map((text) => parseStack(catalog, text));
    const { hasPlayed } = await whereabouts(context, store, owner, name);

    announce();
    const granting = saved.grant(owner, items, { key, name, reason });
    const { granted } = settle("the grant", await waiting(context, undefined, granting));
    await ping(owner, name);
    context.finish({
      ok: true,
      json: { granted, owner, name, key, items, hasPlayed },
      lines: () =>
        granted
          ? [[styled("green", "Granted"), ` ${stacks(items)} to ${owner}.`], arrival(hasPlayed, name)]
          : [`${owner} has had a grant with the key ${quote(key)} already, so nothing was given now.`],
    });
  });
};

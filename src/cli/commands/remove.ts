import type { Step } from "colyseus-inventory";
import { quote } from "../../catalog/json.ts";
import { type AddCommand, refused, wrongUsage } from "../command.ts";
import { findSaved } from "../game/find-game.ts";
import { parseItem, parseStack } from "../game/stacks.ts";
import { type KeyOptions, keyed, waiting, whereabouts, withKeyOptions } from "../game/writing.ts";
import { number, stacks, styled } from "../output/text.ts";

interface Options extends KeyOptions {
  readonly item?: readonly string[];
  readonly contents?: boolean;
}

export const addRemove: AddCommand = (program, context) => {
  const command = program
    .command("remove")
    .description("take items from a player, online or not")
    .argument("<owner>", "a player's owner id")
    .argument("[kind[:quantity]...]", "what to take, such as money/coin:500")
    .option("--item <id[:quantity]>", "an item that inspect shows; may be repeated", (id, ids: string[] = []) => [
      ...ids,
      id,
    ])
    .option("--contents", "let --item remove a bag with all that it holds");
  withKeyOptions(command).action(async (owner: string, texts: string[], options: Options) => {
    const { name, reason = "remove", contents } = options;
    const { key, announce, settle } = keyed(owner, options, context);
    const items = (options.item ?? []).map(parseItem);
    if (items.length + texts.length === 0) throw wrongUsage("Remove what? Name a kind, or pass --item.");
    const { catalog, store, saved, roomWait, hasRun } = await findSaved(options, context);
    const kinds = texts.map((text) => parseStack(catalog, text));
    // Ids first, so that taking a kind cannot use up a stack that is named too.
    const steps = [
      ...items.map((item): Step => ({ verb: "remove", ...item, ...(!contents && { inside: 0 }) })),
      ...kinds.map((stack): Step => ({ verb: "spend", ...stack })),
    ];
    const { holder } = await whereabouts(context, store, owner, name);
    const repeated = await hasRun(owner, key);

    announce();
    const outcome = await waiting(context, roomWait(owner, holder), saved.perform(owner, steps, { key, name, reason }));
    if (!outcome.ok && outcome.code === "stale")
      throw refused("not_empty", `${outcome.message} To remove those too, pass --contents, with a new key.`);
    settle("the removal", outcome);
    const named = items.map(({ item, quantity }) => `${quantity ? `${number(quantity)} of ` : ""}item ${item}`);
    const all = [...named, stacks(kinds)].filter(Boolean).join(", ");
    context.finish({
      ok: true,
      json: { removed: !repeated, owner, name, key, items, kinds },
      lines: () =>
        repeated
          ? [`The key ${quote(key)} has removed ${all} from ${owner} already, so nothing more was taken.`]
          : [[styled("green", "Removed"), ` ${all} from ${owner}.`]],
    });
  });
};

import { quote } from "../../catalog/json.ts";
import { type AddCommand, wrongUsage } from "../command.ts";
import { findSaved, type GameOptions, withStoreOptions } from "../game/find-game.ts";
import { checkName } from "../game/saved-name.ts";
import { unwrap, waiting, whereabouts } from "../game/writing.ts";
import { styled } from "../output/text.ts";

interface Options extends GameOptions {
  readonly confirm?: string;
}

export const addErase: AddCommand = (program, context) => {
  const command = program
    .command("erase")
    .description("delete all that is saved of a player, for good")
    .argument("<owner>", "a player's owner id")
    .option("--confirm <owner>", "the same owner id again; without it, nothing is erased");
  withStoreOptions(command).action(async (owner: string, options: Options) => {
    checkName("The owner", owner);
    if (options.confirm === undefined) {
      throw wrongUsage(
        `This would delete the inventories, listings, mail and history of ${quote(owner)}, and cannot be undone. To go on, give the owner id again with --confirm.`,
      );
    }
    if (options.confirm !== owner)
      throw wrongUsage(`--confirm names ${quote(options.confirm)}, not ${quote(owner)}. Nothing was erased.`);
    const { store, saved } = await findSaved(options, context);
    const { holder } = await whereabouts(context, store, owner);
    const what = holder && `the room that has ${owner} to let go. One that does not answer is forced`;
    const outcome = await waiting(context, what, saved.erase(owner));
    unwrap(outcome, `The store did not answer, so ${quote(owner)} may be only partly erased. Repeat the command.`);
    context.finish({
      ok: true,
      json: { erased: true, owner },
      lines: () => [[styled("green", "Erased"), ` ${owner}.`]],
    });
  });
};

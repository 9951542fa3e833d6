import { type AddCommand, COULD_NOT_RUN, Failure, refused } from "../command.ts";
import { findSaved, type GameOptions, withStoreOptions } from "../game/find-game.ts";
import { checkName } from "../game/saved-name.ts";
import { waiting, whereabouts } from "../game/writing.ts";
import { unicodeEscape } from "../output/text.ts";

export const addExport: AddCommand = (program, context) => {
  const command = program
    .command("export")
    .description("print a player's inventories as JSON that import takes")
    .argument("<owner>", "a player's owner id");
  withStoreOptions(command).action(async (owner: string, options: GameOptions) => {
    checkName("The owner", owner);
    const { store, saved, holdings } = await findSaved(options, context);
    const { holder } = await whereabouts(context, store, owner);
    const outcome = await waiting(context, undefined, saved.export(owner));
    if (!outcome.ok && outcome.code === "store_unavailable")
      throw new Failure("could_not_run", COULD_NOT_RUN, outcome.message);
    if (!outcome.ok) throw refused(outcome.code, outcome.message);

    const { grants, edits, moreParcels } = await holdings(owner, 0);
    if (holder !== undefined) context.note(`${owner} is in a room, and may go on to change what is exported.`);
    if (grants.length + edits.length + moreParcels > (outcome.value.escrows?.length ?? 0))
      context.note(`${owner} has mail that waits, which is not exported. inspect lists it.`);
    const data = outcome.value;
    // ASCII only, as Windows PowerShell's ">" reads a program's output in the console's code page.
    const text = (): string => JSON.stringify(data, null, 2).replace(/[\u007f-\uffff]/g, unicodeEscape);
    context.finish({ ok: true, json: { owner, data }, lines: () => text().split("\n") });
  });
};

import type { OwnerData } from "colyseus-inventory";
import { isRecord, quote } from "../../catalog/json.ts";
import { type AddCommand, refused } from "../command.ts";
import { findSaved, type GameOptions, withStoreOptions } from "../game/find-game.ts";
import { readJson } from "../game/read-json.ts";
import { checkName } from "../game/saved-name.ts";
import { unwrap, waiting, whereabouts } from "../game/writing.ts";
import { counted, dim, indent, stacks, styled, table } from "../output/text.ts";

const UNKNOWN =
  "The store did not confirm the import, which happened whole or not at all. Repeat the command: occupied then means that it had.";

/** `export --json` wraps the data, and writes a failure in its place. */
function dataIn(content: unknown): OwnerData {
  if (!isRecord(content) || typeof content.ok !== "boolean") return content as OwnerData;
  if (!content.ok)
    throw refused(
      "unreadable",
      `The file has the error of an export that failed: ${quote(Object(content.error).message)}`,
    );
  return content.data as OwnerData;
}

export const addImport: AddCommand = (program, context) => {
  const command = program
    .command("import")
    .description("make the inventories of a player who has none, from JSON")
    .argument("<owner>", "a player's owner id")
    .argument("<file>", "JSON as export prints it, or - for standard input");
  withStoreOptions(command).action(async (owner: string, file: string, options: GameOptions) => {
    checkName("The owner", owner);
    const data = dataIn(await readJson(file, context));
    const { store, saved } = await findSaved(options, context);
    const { holder } = await whereabouts(context, store, owner);
    const what = holder && `the room that has ${owner} to save or let go`;
    const { inbox } = unwrap(await waiting(context, what, saved.import(owner, data)), UNKNOWN);
    const misfits = table(inbox.map((each) => [stacks([each]), dim(each.path), each.message]));
    context.finish({
      ok: true,
      json: { imported: true, owner, inbox },
      lines: () => [
        [styled("green", "Imported"), ` ${owner}.`],
        ...(inbox.length > 0
          ? [styled("yellow", `${counted(inbox.length, "stack")} found no room, and went to the inbox:`)]
          : []),
        ...indent(misfits),
      ],
    });
  });
};

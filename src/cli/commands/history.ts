import type { HistoryFilter, HistoryRow } from "colyseus-inventory";
import { createCatalog } from "colyseus-inventory/engine";
import { type AddCommand, wholeNumberOption } from "../command.ts";
import { findSaved, type GameOptions, withStoreOptions } from "../game/find-game.ts";
import { type NameOptions, onlyOne, readableKey, withNameOptions } from "../game/saved-name.ts";
import { bold, dim, type Line, number, styled, table, time } from "../output/text.ts";

interface Options extends GameOptions, NameOptions {
  readonly item?: string;
  readonly limit: number;
  readonly offset: number;
}

const COLOURS = { made: "green", destroyed: "red", transferred: "cyan" } as const;
const HEADINGS = ["Time", "What", "Units", "Kind", "Item", "From", "To", "By", "Reason"];

function draw(rows: readonly HistoryRow[], next: number | null): Line[] {
  if (rows.length === 0) return ["No history."];
  const cells = rows.map(({ at, type, quantity, kind, item, from, to, by, reason, count, firstAt = at }) => [
    dim(time(at)),
    styled(COLOURS[type] ?? "bold", type),
    ...[number(quantity), kind, item, readableKey(from ?? ""), readableKey(to ?? ""), readableKey(by ?? "")],
    count ? `${reason} (${number(count)} times since ${time(firstAt)})` : reason,
  ]);
  const headings = HEADINGS.map((text) => (text === "By" && !rows.some(({ by }) => by) ? "" : bold(text)));
  return [...table([headings, ...cells], [2]), ...(next ? [dim(`… older rows: --offset ${next}`)] : [])];
}

export const addHistory: AddCommand = (program, context) => {
  const command = withNameOptions(program.command("history"))
    .description("list what was made, transferred and destroyed, newest first")
    .option("--item <id>", "one item, whoever had it")
    .addOption(wholeNumberOption("--limit <rows>", "how many rows", 1, 1000).default(50))
    .addOption(wholeNumberOption("--offset <rows>", "how many newer rows to skip", 0, 2 ** 31).default(0));
  withStoreOptions(command).action(async (owner: string | undefined, options: Options) => {
    const { shared, chest, world, item, limit, offset } = options;
    const name = onlyOne<HistoryFilter>({ owner, shared, chest, world, item });
    // History needs no definitions, so it works where they are missing.
    const { saved } = await findSaved(options, context, createCatalog({}));
    const rows = await saved.history({ ...name, limit, offset });
    const older = rows.length === limit ? await saved.history({ ...name, limit: 1, offset: offset + limit }) : [];
    const nextOffset = older.length > 0 ? offset + limit : null;
    context.finish({ ok: true, json: { rows, nextOffset }, lines: () => draw(rows, nextOffset) });
  });
};

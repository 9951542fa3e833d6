import { type Catalog, type LootContext, type LootOdds, lootOdds, type Reward } from "colyseus-inventory/engine";
import { quote } from "../../catalog/json.ts";
import type { LootTableId } from "../../catalog/names.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { type AddCommand, refused, wrongUsage } from "../command.ts";
import { findCatalog, type GameOptions, withCatalogOptions } from "../game/find-game.ts";
import { bold, dim, type Line, styled, table } from "../output/text.ts";

interface Options extends GameOptions {
  readonly with?: readonly string[];
}

const BAR_CELLS = 20;
const EIGHTHS = " ▏▎▍▌▋▊▉";

function parseField(text: string): [string, string | number | boolean] {
  const [, field, value] = text.match(/^([^=]+)=(.*)$/s) ?? [];
  if (field === undefined || value === undefined) throw wrongUsage(`--with takes field=value, not ${quote(text)}.`);
  if (value === "true" || value === "false") return [field, value === "true"];
  return [field, /^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i.test(value) ? Number(value) : value.replace(/^"(.*)"$/s, "$1")];
}

/** The fields of a context that a table, or one that it rolls, looks at. */
function fieldsUsed(catalog: Catalog, id: string): string[] {
  const [fields, tables] = [new Set<string>(), new Set([id])];
  const visit = ({ when = {}, luck, table, contents = [] }: Partial<Reward> & { readonly luck?: number }): void => {
    for (const field of Object.keys(when)) fields.add(field);
    if (luck) fields.add("luck");
    if (table !== undefined) tables.add(table);
    contents.forEach(visit);
  };
  for (const each of tables) {
    const { guaranteed = [], pools = [] } = catalog.lootTable(each) ?? {};
    [...guaranteed, ...pools, ...pools.flatMap(({ entries }) => entries)].forEach(visit);
  }
  return [...fields].sort();
}

/** Any chance above 0 gets a visible bar. */
function bar(chance: number): string {
  const eighths = Math.max(Math.sign(chance), Math.round(chance * BAR_CELLS * 8));
  return `${"█".repeat(eighths >> 3)}${EIGHTHS[eighths & 7]}`.slice(0, BAR_CELLS).padEnd(BAR_CELLS);
}

/** A rare drop does not show as 0. */
const figure = (value: number): string => (value > 0 && value < 0.1 ? value.toPrecision(2) : value.toFixed(2));

function drawRows(rows: readonly LootOdds[]): Line[] {
  if (rows.length === 0) return ["Nothing drops."];
  const cells = rows.map(({ kind, chance, mean, estimate }) => [
    `${estimate ? "~" : ""}${figure(chance * 100)}%`,
    styled("cyan", bar(chance)),
    figure(mean),
    kind,
  ]);
  return [
    ...table([["Chance", "", "Mean", "Kind"].map(bold), ...cells], [0, 2]),
    "",
    dim("Chance is that of at least one in a roll. Mean is the units in an average roll."),
    ...(rows.some(({ estimate }) => estimate) ? [dim("~ marks an estimate, from a large unique pool.")] : []),
  ];
}

function drawFields(context: LootContext, fields: readonly string[]): Line[] {
  const unset = fields.filter((field) => !Object.hasOwn(context, field));
  const unused = Object.keys(context).filter((field) => !fields.includes(field));
  return [
    ...(unset.length > 0 ? [`It also depends on ${unset.join(", ")}. Set a field with: --with ${unset[0]}=VALUE`] : []),
    ...unused.map((field) => styled("yellow", `It does not use ${quote(field)}.${didYouMean(field, fields)}`)),
  ];
}

export const addOdds: AddCommand = (program, context) => {
  const command = program
    .command("odds")
    .description("show the chance and the mean quantity of each drop of a loot table")
    .argument("<table>", "a loot table's id")
    .option(
      "--with <field=value>",
      "a field of the loot context, such as luck=2 or boss=true; repeat it for more",
      (text: string, earlier: string[] = []) => [...earlier, text],
    );
  withCatalogOptions(command).action(async (id: string, options: Options) => {
    const given: LootContext = Object.fromEntries((options.with ?? []).map(parseField));
    const { catalog } = await findCatalog(options);
    if (!catalog.lootTable(id)) {
      const ids = catalog.lootTables.map((each) => each.id);
      const listed = ids.length > 0 ? ` It has: ${ids.slice(0, 20).join(", ")}${ids.length > 20 ? " …" : "."}` : "";
      throw refused("not_found", `The catalog has no loot table ${quote(id)}.${didYouMean(id, ids) || listed}`);
    }
    const [odds, fields] = [lootOdds(catalog, id as LootTableId, given), fieldsUsed(catalog, id)];
    const settings = Object.entries(given).map(([field, value]) => `  ${field}=${quote(value)}`);
    context.finish({
      ok: true,
      json: { table: id, context: given, fields, odds },
      lines: () => [[bold(id), ...settings], "", ...drawRows(odds), ...drawFields(given, fields)],
    });
  });
};

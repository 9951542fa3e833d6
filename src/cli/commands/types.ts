import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Option } from "commander";
import { unclaimedTags } from "../checks/tags.ts";
import { type AddCommand, refused, wrongUsage } from "../command.ts";
import { catalogOrigin, findCatalog, type GameOptions, gameFolder, withCatalogOptions } from "../game/find-game.ts";
import { declarationsOf, HEADER } from "../types/declarations.ts";
import { watchTypes } from "../types/watch.ts";

interface TypesOptions extends GameOptions {
  readonly out?: string;
  readonly check?: boolean;
  readonly watch?: boolean;
}

const FILE = "inventory-types.d.ts";

/** A project with a `src` folder usually compiles only that. */
function defaultFile(): string {
  const folder = gameFolder();
  return join(folder, existsSync(join(folder, "src")) ? "src" : "", FILE);
}

/** Git may have changed its line ends, and an editor may have added a byte order mark. */
function currentText(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const text = new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n");
  if (text === "" || text.includes(HEADER)) return text;
  throw refused("exists", `${file} was not written by this command, and is left alone. Name another with --out.`);
}

export const addTypes: AddCommand = (program, context) => {
  const command = program
    .command("types")
    .description("write a declaration file, with which misspelled names do not compile")
    .option("--out <file>", `where to write it (default: ${FILE}, in src if there is one)`)
    .option("--check", "write nothing, and fail unless the file is up to date")
    .addOption(new Option("--watch", "write it again after each change").conflicts("check"));
  withCatalogOptions(command).action(async (options: TypesOptions) => {
    const { out: file = defaultFile(), check = false } = options;
    if (!/\.d\.[cm]?ts$/.test(file)) throw wrongUsage(`--out must name a declaration file, such as ${FILE}.`);
    const origin = catalogOrigin(options);
    if (options.watch) {
      const flags = (["out", "config", "definitions"] as const).flatMap((flag) =>
        options[flag] === undefined ? [] : `--${flag}=${options[flag]}`,
      );
      const folder = options.config === undefined ? gameFolder() : dirname(origin.name);
      const root = origin.isConfig ? folder : origin.name;
      if (!existsSync(root)) await findCatalog(options);
      return watchTypes(flags, [resolve(root), resolve(file)], context);
    }

    const { catalog, folder } = await findCatalog(options);
    if (!origin.isConfig && unclaimedTags(catalog).length > 0) {
      context.note("With no config, any fragments of yours are unknown, and their state gets no types.");
    }
    const text = declarationsOf(catalog);
    const changed = currentText(file) !== text;
    if (changed && check) throw refused("stale", `${file} is missing or out of date. Run this without --check.`);
    if (changed) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    context.finish({
      ok: true,
      json: { file, changed, definitions: resolve(folder) },
      lines: () => [changed ? `Wrote ${file}.` : `${file} is up to date.`],
    });
  });
};

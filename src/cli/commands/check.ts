import { isAbsolute, relative } from "node:path";
import type { Catalog, CatalogProblem } from "colyseus-inventory/engine";
import { locationOf } from "../../catalog/loading/problems.ts";
import { checkAffixes } from "../checks/affixes.ts";
import { checkCombinations } from "../checks/combinations.ts";
import { containersOf, type Diagnostic } from "../checks/diagnostic.ts";
import { checkFilters } from "../checks/filters.ts";
import { checkFit } from "../checks/fit.ts";
import { locator } from "../checks/locate.ts";
import { checkLoops } from "../checks/loops.ts";
import { checkLoot } from "../checks/loot.ts";
import { checkRecipeStates } from "../checks/recipes.ts";
import { checkSlots } from "../checks/slots.ts";
import { checkStartingItems } from "../checks/starting-items.ts";
import { checkTags, unclaimedTags } from "../checks/tags.ts";
import { checkTimers } from "../checks/timers.ts";
import { type AddCommand, wrongUsage } from "../command.ts";
import { isCatalogError } from "../game/config.ts";
import { catalogOrigin, findCatalog, type GameOptions, withCatalogOptions } from "../game/find-game.ts";
import { type Finding, type FindingOptions, Findings, withFindingOptions } from "../output/findings.ts";
import { counted } from "../output/text.ts";

const SECTIONS = {
  items: "item",
  templates: "template",
  lootTables: "loot table",
  spawners: "spawner",
  recipes: "recipe",
};

function* concernsOf(catalog: Catalog): Generator<Diagnostic> {
  const containers = containersOf(catalog);
  for (const check of [
    checkStartingItems,
    checkFilters,
    checkSlots,
    checkFit,
    checkTimers,
    checkLoot,
    checkAffixes,
    checkLoops,
    checkCombinations,
    checkRecipeStates,
    checkTags,
  ])
    yield* check(catalog, containers);
}

/** A config names its folder by URL, which makes paths absolute. */
function shorten(file: string): string {
  return isAbsolute(file) && !relative("", file).startsWith("..") ? relative("", file) : file;
}

export const addCheck: AddCommand = (program, context) => {
  const command = program
    .command("check")
    .description("find mistakes in the definitions")
    .argument("[definitions]", "the same as --definitions");
  withCatalogOptions(withFindingOptions(command)).action(
    async (given: string | undefined, flags: GameOptions & FindingOptions) => {
      if (given !== undefined && flags.definitions !== undefined) throw wrongUsage("Give one folder of definitions.");
      const options = { ...flags, definitions: given ?? flags.definitions };
      const origin = catalogOrigin(options).name;
      const findings = new Findings<Finding & CatalogProblem>(options);
      const add = (severity: Finding["severity"], code: string, { file, line, path, message }: CatalogProblem): void =>
        findings.add({ severity, code, file: shorten(file), line, path, message });

      const found = await findCatalog(options).catch((error: unknown) => {
        if (!isCatalogError(error)) throw error;
        // The loader's messages are written to follow their path.
        for (const each of error.problems)
          add("error", "invalid", { ...each, message: `${each.path} ${each.message}`.trim() });
      });
      if (!found) return context.finish(findings.toResult(`${origin} does not load`, { origin }, locationOf));

      const unchecked = catalogOrigin(options).isConfig ? [] : unclaimedTags(found.catalog);
      if (unchecked.length > 0) {
        context.note(
          `With no config, any fragments of yours are unknown. These tags were not checked: ${unchecked.slice(0, 10).join(", ")}`,
        );
      }
      const locate = locator(found.folder, origin);
      for (const diagnostic of concernsOf(found.catalog))
        add(diagnostic.severity ?? "warning", diagnostic.code, locate(diagnostic));
      const sizes = Object.entries(SECTIONS).map(([section, word]) => ({
        section,
        word,
        size: found.catalog[section as keyof typeof SECTIONS].length,
      }));
      const contents = sizes.flatMap(({ size, word }) => (size > 0 ? counted(size, word) : [])).join(", ") || "empty";
      const checked = Object.fromEntries(sizes.map(({ section, size }) => [section, size]));
      context.finish(findings.toResult(`Checked ${origin} (${contents})`, { origin, checked }, locationOf));
    },
  );
};

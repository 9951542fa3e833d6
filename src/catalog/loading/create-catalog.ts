import { z } from "zod";
import { Catalog } from "../catalog.ts";
import { fileFormat, SECTIONS, type Section, type Sections, sectionFormats } from "../formats/file.ts";
import { applyScheme } from "../formats/scheme.ts";
import { capabilitiesOf } from "../fragment.ts";
import { withBuiltIns } from "../fragments/built-in.ts";
import { isRecord, quote } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { checkCapabilities, checkEquipSlots, checkRarity, checkStation, equipmentSlotsOf } from "./check-items.ts";
import { checkLoot } from "./check-loot.ts";
import { checkRecipes } from "./check-recipes.ts";
import { checkRewards } from "./check-rewards.ts";
import { checkShops } from "./check-shops.ts";
import { objectSource } from "./object-source.ts";
import { type CatalogOptions, checkCatalogOptions, resolveUpgrades } from "./options.ts";
import { parseFormat } from "./parse-format.ts";
import {
  CatalogError,
  type CatalogProblem,
  locationOf,
  type Path,
  problemAt,
  type Report,
  type Source,
} from "./problems.ts";
import { stateRulesOf } from "./state-rules.ts";

/** A source whose `data` was made from a file of another format, such as a map. */
export interface ConvertedSource extends Source {
  /** What could not be converted. The rest is still checked. */
  readonly problems?: readonly CatalogProblem[];
  /** Places a problem with `data` in the file as it was written. */
  locate?(path: Path, message: string): CatalogProblem;
}

/** One definition as written, and where. */
interface Row {
  readonly raw: unknown;
  readonly name: string | undefined;
  readonly source: Source;
  readonly report: Report;
  where(): string;
}

/** Makes a catalog from objects shaped like definition files. Throws a `CatalogError` with every problem. */
export function createCatalog(files: object | readonly object[], options: CatalogOptions = {}): Catalog {
  if (typeof files !== "object") {
    throw new TypeError(`createCatalog takes objects, not ${quote(files)}. To read a folder, use loadCatalog.`);
  }
  const list: readonly unknown[] = Array.isArray(files) ? files : [files];
  const sources = list.map((data, index) => objectSource(`definitions[${index}]`, data));
  return buildCatalog(sources, options);
}

export function buildCatalog(sources: readonly ConvertedSource[], options: CatalogOptions): Catalog {
  checkCatalogOptions(options);
  const fragments = withBuiltIns(options.fragments);
  const problems = sources.flatMap((source) => source.unreadable ?? source.problems ?? []);
  const outline = fileFormat(() => z.unknown());
  for (const source of sources.filter(({ unreadable }) => !unreadable)) {
    parseFormat(outline, source.data, (path, message) => {
      problems.push(problemAt(source, path, path.length > 0 ? message : `The file ${message}`));
    });
  }

  const rows = Object.fromEntries(SECTIONS.map((each) => [each, rowsOf(each, sources, problems)])) as Record<
    Section,
    Row[]
  >;
  const pastLimit = Object.values(rows).flat()[LIMITS.definitions];
  if (pastLimit) {
    pastLimit.report([], `is past the limit of ${LIMITS.definitions} definitions in a catalog. Remove some.`);
    throw new CatalogError(problems);
  }
  const declared = {
    kind: declare(rows.items, "kind"),
    template: declare(rows.inventories, "id"),
    table: declare(rows.lootTables, "id"),
    rarity: declare(rows.rarities, "id"),
    affix: declare(rows.affixes, "id"),
    set: declare(rows.sets, "id"),
    scheme: declare(rows.schemes, "id"),
  };
  const { kind, template, table } = declared;
  const spawner = declare(rows.spawners, "id");
  const upgrades = resolveUpgrades(options, { kind, template, "loot table": table, spawner }, problems);
  const formats = sectionFormats(fragments, declared);
  declare(rows.recipes, "id");
  declare(rows.shops, "id");
  const parse = <S extends Section>(section: S): (Row & { value: Sections[S] | undefined })[] => {
    const readable = rows[section].filter(({ source }) => !source.unreadable);
    if (readable.length === 0) return [];
    const format = formats[section]();
    return readable.map((row) => ({ ...row, value: parseFormat<Sections[S]>(format, row.raw, row.report) }));
  };

  const valid = <S extends Section>(section: S): Sections[S][] => parse(section).flatMap(({ value }) => value ?? []);

  const schemes = new Map(valid("schemes").map((scheme) => [scheme.id, scheme]));
  rows.items = rows.items.map((row) => {
    const scheme = isRecord(row.raw) && schemes.get(row.raw.scheme as string);
    if (!scheme || row.source.unreadable) return row;
    const raw = applyScheme(row.raw as Record<string, unknown>, scheme, fragments, (tag, message) =>
      row.report(["tags", tag], message),
    );
    return { ...row, raw };
  });
  const [rarities, affixes, sets] = [valid("rarities"), valid("affixes"), valid("sets")];
  const items = parse("items").flatMap(({ value, report }) =>
    value ? [{ definition: { ...value, ...capabilitiesOf(value, fragments) }, report }] : [],
  );
  const definitions = items.map(({ definition }) => definition);
  const templateRows = parse("inventories");
  const templates = templateRows.flatMap(({ value, where }) => (value ? [{ ...value, source: where() }] : []));
  const tables = parse("lootTables");
  const spawnerRows = parse("spawners");
  const recipeRows = parse("recipes");
  const shopRows = parse("shops");

  // Which slots exist is known only when there are templates and all of them could be read.
  const slotsKnown = templates.length > 0 && templates.length === rows.inventories.length;
  const slots = equipmentSlotsOf([...definitions, ...templates]);
  for (const { definition, report } of items) {
    checkCapabilities(definition, report);
    if (rarities.length === rows.rarities.length) checkRarity(definition, rarities, report);
    if (slotsKnown) checkEquipSlots(definition, slots, report);
  }
  for (const { value, report } of templateRows) {
    if (value) checkStation(value.station, value.containers, (field, message) => report(["station", field], message));
  }
  checkLoot(
    new Map(tables.flatMap((row) => (row.name === undefined ? [] : [[row.name, row]]))),
    spawnerRows,
    definitions,
  );
  const rollsKnown = rarities.length === rows.rarities.length && affixes.length === rows.affixes.length;
  checkRewards(
    [...tables, ...spawnerRows, ...recipeRows, ...templateRows, ...shopRows],
    definitions,
    fragments,
    rollsKnown ? { rarities, affixes } : undefined,
  );
  checkRecipes(recipeRows, declared.kind, definitions, fragments, templateRows);
  checkShops(shopRows, definitions, fragments);

  if (problems.length > 0) throw new CatalogError(inFileOrder(problems, sources));
  const lootTables = tables.flatMap(({ value }) => value ?? []);
  const spawners = spawnerRows.flatMap(({ value }) => value ?? []);
  const recipes = recipeRows.flatMap(({ value }) => value ?? []);
  const shops = shopRows.flatMap(({ value }) => value ?? []);
  const { publicTags, nameFormat } = options;
  const settings = { fragments, publicTags, nameFormat, stateRules: stateRulesOf(fragments, definitions), ...upgrades };
  return new Catalog({
    items: definitions,
    templates,
    lootTables,
    spawners,
    rarities,
    affixes,
    sets,
    recipes,
    shops,
    ...settings,
  });
}

function rowsOf(section: Section, sources: readonly ConvertedSource[], problems: CatalogProblem[]): Row[] {
  return sources.flatMap((source) => {
    const locate = source.locate ?? problemAt.bind(undefined, source);
    const list = isRecord(source.data) ? source.data[section] : undefined;
    return Array.from(Array.isArray(list) ? list : [], (raw: unknown, index): Row => {
      const name = isRecord(raw) ? raw[section === "items" ? "kind" : "id"] : undefined;
      return {
        raw,
        name: typeof name === "string" ? name : undefined,
        source,
        report: (path, message) => problems.push(locate([section, index, ...path], message)),
        where: () => locationOf(locate([section, index], "")),
      };
    });
  });
}

/** Collects a section's names, and reports those that are used twice. */
function declare(rows: readonly Row[], field: string): Set<string> {
  const first = new Map<string, Row>();
  for (const row of rows) {
    if (row.name === undefined) continue;
    const earlier = first.get(row.name);
    if (earlier)
      row.report([field], `${quote(row.name)} is already defined at ${earlier.where()}. Rename or remove one.`);
    else first.set(row.name, row);
  }
  return new Set(first.keys());
}

function inFileOrder(problems: readonly CatalogProblem[], sources: readonly Source[]): CatalogProblem[] {
  const order = new Map(sources.map(({ file }, index) => [file, index]));
  return problems.toSorted(
    (a, b) => (order.get(a.file) ?? 0) - (order.get(b.file) ?? 0) || (a.line ?? 0) - (b.line ?? 0),
  );
}

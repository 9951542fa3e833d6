import { builtInFragments, type Catalog, settingsOf } from "colyseus-inventory/engine";
import { passesFilter } from "../../catalog/filter.ts";
import { SPOILAGE } from "../../catalog/fragments/perishable.ts";
import { recipesAt } from "../../catalog/fragments/station.ts";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import type { Diagnostic, OwnedContainer } from "./diagnostic.ts";

const { station, fuel } = builtInFragments;

export function* checkTimers(catalog: Catalog, containers: readonly OwnedContainer[]): Generator<Diagnostic> {
  for (const { container, path, ...subject } of containers) {
    for (const name of Object.keys(container.rates ?? {})) {
      // Any other name may be one that a fragment of the game's reads.
      const near = name !== SPOILAGE && didYouMean(name, [SPOILAGE]);
      const message = `No built-in fragment has the rate ${quote(name)} of ${quote(subject.name)}.${near}`;
      if (near) yield { ...subject, code: "misspelled_rate", path: [...path, "rates", name], message };
    }
  }
  const fuels = catalog.items.filter((each) => settingsOf(each, fuel)).map(({ kind }) => kind);
  const stations = [
    ...catalog.items.map((each) => ({
      subject: { section: "items", name: each.kind, path: ["tags", station.tag] } as const,
      settings: settingsOf(each, station),
      own: each.containers,
    })),
    ...catalog.templates.map((each) => ({
      subject: { section: "inventories", name: each.id, path: ["station"] } as const,
      settings: each.station,
      own: each.containers,
    })),
  ];
  for (const { subject, settings, own } of stations) {
    if (!settings) continue;
    const idle = (field: string, why: string): Diagnostic => ({
      ...subject,
      code: "idle_station",
      path: [...subject.path, ...(field ? [field] : [])],
      message: `The station ${quote(subject.name)} ${why}.`,
    });
    const takes = (name: string, kind: string): boolean =>
      own.some((each) => each.name === name && passesFilter(each, kind));
    const recipes = recipesAt(catalog, subject.name);
    if (recipes.length === 0) yield idle("", 'has no recipe. Give one a "durationMs", and name it as its "station"');
    const { fuel: firebox } = settings;
    if (firebox !== undefined && !fuels.some((kind) => takes(firebox, kind))) {
      yield idle("fuel", `can never be lit: ${quote(firebox)} takes no kind that has "${fuel.tag}"`);
    }
    for (const { id, inputs, tools, outputs } of recipes) {
      for (const [field, rows] of [
        ["input", [...inputs, ...tools]],
        ["output", outputs],
      ] as const) {
        const refused = rows.find(({ kind }) => kind !== undefined && !takes(settings[field], kind));
        if (refused)
          yield idle(field, `can never make ${quote(id)}: ${quote(settings[field])} does not take ${refused.kind}`);
      }
    }
  }
}

import { builtInFragments, type Catalog, settingsOf } from "colyseus-inventory/engine";
import { familiesOf, familyOf } from "../../catalog/filter.ts";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import type { Diagnostic, OwnedContainer } from "./diagnostic.ts";

/** Bounds the work, as each suggestion scans every family of kinds. */
const MAX_SUGGESTIONS = 50;

export function* checkFilters(catalog: Catalog, containers: readonly OwnedContainer[]): Generator<Diagnostic> {
  const lists = [
    ...containers.flatMap(({ container, path, ...subject }) =>
      (["accepts", "excludes"] as const).map((field) => ({
        subject,
        path: [...path, field],
        filters: container[field],
      })),
    ),
    ...catalog.items.map((item) => ({
      subject: { section: "items", name: item.kind } as const,
      path: ["tags", builtInFragments.attachment.tag, "conflicts"],
      filters: settingsOf(item, builtInFragments.attachment)?.conflicts ?? [],
    })),
    ...catalog.shops.flatMap(({ id, buys, sells }) => {
      const subject = { section: "shops", name: id } as const;
      return [
        ...(["accepts", "excludes"] as const).map((field) => ({
          subject,
          path: ["buys", field],
          filters: buys?.[field] ?? [],
        })),
        ...sells.map(({ barter }, index) => ({
          subject,
          path: ["sells", index, "barter"],
          filters: barter.map(({ kind, filter }) => filter ?? kind),
        })),
      ];
    }),
    ...catalog.affixes.map(({ id, kinds = [] }) => ({
      subject: { section: "affixes", name: id } as const,
      path: ["kinds"],
      filters: kinds,
    })),
  ];
  let families: Set<string> | undefined;
  let suggestions = 0;
  for (const { subject, path, filters } of lists) {
    for (const [index, filter] of filters.entries()) {
      if (catalog.kindsMatching(filter).length > 0) continue;
      families ??= new Set(catalog.items.flatMap(({ kind }) => familiesOf(kind)));
      const near = suggestions++ < MAX_SUGGESTIONS ? didYouMean(familyOf(filter), families) : "";
      const message = `The filter ${quote(filter)} of ${quote(subject.name)} matches no item kind.${near}`;
      yield { ...subject, code: "empty_filter", path: [...path, index], message };
    }
  }
}

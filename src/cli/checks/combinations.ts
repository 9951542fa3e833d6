import { builtInFragments, type Catalog, settingsOf } from "colyseus-inventory/engine";
import { passesFilter } from "../../catalog/filter.ts";
import { quote } from "../../catalog/json.ts";
import type { Diagnostic, OwnedContainer } from "./diagnostic.ts";

const { attachment, setPiece } = builtInFragments;

/** Finds parts that fit on nothing, and set bonuses that need more pieces than there are. */
export function* checkCombinations(catalog: Catalog, containers: readonly OwnedContainer[]): Generator<Diagnostic> {
  const mounts = containers.map(({ container }) => container).filter((container) => container.attachment);
  const named = new Set(
    mounts.flatMap((mount) =>
      mount.accepts.flatMap((filter) => catalog.kindsMatching(filter)).filter((kind) => passesFilter(mount, kind)),
    ),
  );
  const open = mounts.filter(({ accepts }) => accepts.length === 0);
  for (const item of catalog.items) {
    const { kind } = item;
    if (!settingsOf(item, attachment)?.extends || named.has(kind) || open.some((mount) => passesFilter(mount, kind)))
      continue;
    const message = `${quote(kind)} extends nothing: no container with "attachment": true accepts it.`;
    yield { section: "items", name: kind, code: "never_attached", path: ["tags", attachment.tag], message };
  }

  const pieces = Map.groupBy(catalog.items, (item) => settingsOf(item, setPiece)?.id);
  for (const { id, bonuses } of catalog.sets) {
    const count = pieces.get(id)?.length ?? 0;
    for (const [index, row] of bonuses.entries()) {
      if (row.pieces <= count) continue;
      const message = `A bonus of ${quote(id)} needs ${row.pieces} pieces, and the set has ${count}.`;
      yield { section: "sets", name: id, code: "incomplete_set", path: ["bonuses", index, "pieces"], message };
    }
  }
}

// The text of the declaration file. It fills the interfaces of catalog/names.ts, and has users' text only in literals.
import type { Catalog } from "colyseus-inventory/engine";
import { z } from "zod";
import { familiesOf } from "../../catalog/filter.ts";
import { settingsOf } from "../../catalog/fragment.ts";
import { affixes } from "../../catalog/fragments/affixes.ts";
import { rarity } from "../../catalog/fragments/rarity.ts";
import { literal, typeOf } from "./schema-type.ts";

/** By this first line the command knows a file that it may overwrite. */
export const HEADER = "// Written by `colyseus-inventory types` from the definitions. Do not edit it.";

function namesOf(catalog: Catalog): Record<string, readonly string[]> {
  const idsOf = (list: readonly { readonly id: string }[]): string[] => list.map(({ id }) => id);
  const kinds = catalog.items.map(({ kind }) => kind);
  const containers = [...catalog.templates, ...catalog.items].flatMap((holder) => holder.containers);
  return {
    kind: kinds,
    family: kinds.flatMap((kind) => familiesOf(kind).slice(1)).flatMap((family) => [family, `${family}/`]),
    template: idsOf(catalog.templates),
    lootTable: idsOf(catalog.lootTables),
    recipe: idsOf(catalog.recipes),
    shop: idsOf(catalog.shops),
    offer: catalog.shops.flatMap(({ sells }) => idsOf(sells)),
    slot: [
      ...containers.flatMap((container) => (container.type === "equipment" ? container.slots : [])),
      ...catalog.items.flatMap(({ equipSlots, blocksSlots }) => [...equipSlots, ...blocksSlots]),
    ],
    rarity: idsOf(catalog.rarities),
    affix: idsOf(catalog.affixes),
    set: idsOf(catalog.sets),
  };
}

/** Of the fragments that some kind has. The others' fields stay free for the game. */
function stateFieldsOf({ fragments, items }: Catalog): [field: string, type: string][] {
  const used = fragments.filter((fragment) => items.some((item) => settingsOf(item, fragment) !== undefined));
  return used.flatMap(({ tag, state }): [string, string][] => {
    if (tag === rarity.tag) return [["rarity", 'Names["rarity"]']];
    if (!state) return [];
    const { properties = {} } = z.toJSONSchema(state(z), { io: "input", unrepresentable: "any" });
    if (tag === affixes.tag) return [["affixes", typeOf(properties.affixes).replace("string", 'Names["affix"]')]];
    return Object.entries(properties).map(([field, schema]) => [field, typeOf(schema)]);
  });
}

/** Sorted, and with a name on each line, so that the file changes only as the definitions' names do. */
export function declarationsOf(catalog: Catalog): string {
  const names = Object.entries(namesOf(catalog)).map(([sort, list]) => {
    const lines = [...new Set(list)].sort().map((name) => `\n        | ${literal(name)}`);
    return `      ${sort}:${lines.join("") || " never"};\n`;
  });
  const fields = stateFieldsOf(catalog).map(([field, type]) => `      readonly ${literal(field)}?: ${type};\n`);
  return `${HEADER}
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

declare global {
  namespace ColyseusInventory {
    interface Names {
${names.join("")}    }
    interface StateFields {
${fields.sort().join("")}    }
  }
}
`;
}

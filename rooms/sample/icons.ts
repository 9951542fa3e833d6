import { createRequire } from "node:module";
import type { Catalog } from "colyseus-inventory";
import type { Plugin } from "vite";

const MODULE = "virtual:icons";
const SET = "@iconify-json/game-icons/icons.json";

/** Gives the page the drawings that the definitions name, and none of the set's other thousands. */
export function iconsPlugin(catalog: Catalog): Plugin {
  const set: { icons: Record<string, { body: string }> } = createRequire(import.meta.url)(SET);
  const drawings: Record<string, string> = {};
  for (const { kind, icon } of catalog.items) {
    if (icon === undefined) continue;
    const drawing = set.icons[icon]?.body;
    if (!drawing) throw new Error(`The icon "${icon}" of "${kind}" is not in ${SET}. Pick one at game-icons.net.`);
    drawings[icon] = drawing;
  }
  return {
    name: "icons",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: (id) => (id === `\0${MODULE}` ? `export const drawings = ${JSON.stringify(drawings)};` : undefined),
  };
}

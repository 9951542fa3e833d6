import type { ItemDefinition } from "colyseus-inventory/client";

/** By kind, or by a family of kinds. */
const TINTS: Readonly<Record<string, string>> = {
  ammo: "#aab4bd",
  "ammo/bolt": "#d2ab74",
  bag: "#c98d52",
  "bag/basket": "#e0b968",
  "bag/medicine-case": "#ec7468",
  "bag/purse": "#c486d9",
  "bag/seabag": "#8fb07a",
  food: "#e3ad62",
  "food/coconut": "#b98150",
  "food/drink/rum": "#e88a3c",
  "food/drink/water": "#7cc2e0",
  "food/fish": "#96c4d4",
  "food/lime": "#a8dc4c",
  "gear/boots": "#96623c",
  "gear/coat/cuirass": "#b9c6d2",
  "gear/coat/oilskin": "#e8b432",
  "gear/gloves": "#b07c4c",
  "gear/hat/diving": "#e0a04a",
  "gear/hat/straw": "#f2d479",
  "gear/hat/tricorn": "#e2604f",
  "gear/shirt": "#f3ead6",
  "gear/trousers": "#6f9bc9",
  key: "#e9bd55",
  "key/iron": "#a9b2ba",
  material: "#cfa36b",
  "material/flint": "#9ba5ad",
  "material/nail": "#e28f5f",
  "material/sailcloth": "#e9dfc4",
  med: "#f6efe2",
  "med/salve": "#8fdba4",
  "med/tonic": "#f2637a",
  money: "#e4e9f0",
  part: "#c8b27c",
  tool: "#e6b95c",
  "tool/shovel": "#b8bfc4",
  treasure: "#ffcf45",
  "treasure/chart": "#ecd6a0",
  "treasure/gem/emerald": "#45dd92",
  "treasure/gem/pearl": "#e9dcf7",
  weapon: "#d3e0ea",
  "weapon/crossbow": "#d09c62",
  "weapon/pistol": "#d9ae72",
  "weapon/trident": "#5fe0d0",
};

export function tintOf(kind: ItemDefinition["kind"]): string {
  const family = kind.lastIndexOf("/");
  return TINTS[kind] ?? (family > 0 ? tintOf(kind.slice(0, family)) : "#ddd");
}

const MOODS = ["Salty", "Bold", "Lucky", "Soggy", "Sunny", "Rusty", "Merry", "Sly", "Stormy", "Sandy", "Nimble"];
const BEASTS = [
  "Gull",
  "Crab",
  "Otter",
  "Puffin",
  "Squid",
  "Marlin",
  "Turtle",
  "Heron",
  "Eel",
  "Tern",
  "Seal",
  "Ray",
  "Cod",
];
const SKINS = ["#f5cba3", "#e3a877", "#c58552", "#9a6238", "#74482a"];
const HAIRS = ["#33231b", "#6b3d1e", "#c2602a", "#e6bd5e", "#d8d5d0", "#1f2430", "#8d4a34"];
const SASHES = ["#d9483b", "#2f8fd0", "#8e5bc9"];

export interface Looks {
  readonly name: string;
  readonly skin: string;
  readonly hair: string;
  readonly sash: string;
}

/** The lists' lengths share no factor, so one number picks from each independently. */
export function looksOf(look: number): Looks {
  const pick = (list: readonly string[]): string => list[look % list.length] as string;
  return { name: `${pick(MOODS)} ${pick(BEASTS)}`, skin: pick(SKINS), hair: pick(HAIRS), sash: pick(SASHES) };
}

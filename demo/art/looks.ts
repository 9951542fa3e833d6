import { nameOf } from "../../rooms/sample/names.ts";

const SKINS = ["#f5cba3", "#e3a877", "#c58552", "#9a6238", "#74482a"];
const HAIRS = ["#33231b", "#6b3d1e", "#c2602a", "#e6bd5e", "#d8d5d0", "#1f2430", "#8d4a34"];
const SASHES = ["#d9483b", "#2f8fd0", "#8e5bc9"];

export interface Looks {
  readonly name: string;
  readonly skin: string;
  readonly hair: string;
  readonly sash: string;
}

/** The lengths of these lists and the names' share no factor, so one number picks from each independently. */
export function looksOf(look: number): Looks {
  const pick = (list: readonly string[]): string => list[look % list.length] as string;
  return { name: nameOf(look), skin: pick(SKINS), hair: pick(HAIRS), sash: pick(SASHES) };
}

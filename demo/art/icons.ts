import { drawings } from "virtual:icons";
import type { ItemDefinition } from "colyseus-inventory/client";
import { tintOf } from "./tints.ts";

type Frame = readonly [degrees: number, width: number, height: number];

/** The set draws everything in a square, and long things slantwise. These are turned and cropped to fill their cells. */
const FRAMES: Readonly<Record<string, Frame>> = {
  belt: [0, 552, 340],
  "bowie-knife": [45, 240, 700],
  "brandy-bottle": [0, 380, 552],
  "broadhead-arrow": [-135, 340, 720],
  gladius: [-45, 200, 720],
  "harpoon-chain": [-135, 260, 740],
  "jeweled-chalice": [0, 400, 552],
  "old-lantern": [0, 380, 552],
  "pirate-hat": [0, 552, 400],
  planks: [42, 720, 280],
  spade: [12, 400, 570],
  spyglass: [-45, 700, 280],
  trident: [-135, 260, 740],
  "western-hat": [0, 552, 350],
};
const SQUARE: Frame = [0, 552, 552];

const urls = new Map<string, string>();

/** A definition's icon as an image, tinted and outlined so that it reads on sand and on a dark panel alike. */
export function iconUrl(definition: ItemDefinition | undefined): string | undefined {
  const drawing = drawings[definition?.icon ?? ""];
  if (!definition || !drawing) return undefined;
  const url =
    urls.get(definition.kind) ?? paint(drawing, tintOf(definition.kind), FRAMES[definition.icon ?? ""] ?? SQUARE);
  urls.set(definition.kind, url);
  return url;
}

function paint(drawing: string, tint: string, [degrees, width, height]: Frame): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${256 - width / 2} ${256 - height / 2} ${width} ${height}">
    <linearGradient id="light" x2="0.4" y2="1">
      <stop stop-color="#fff" stop-opacity="0.45"/><stop offset="0.45" stop-color="#fff" stop-opacity="0"/>
      <stop offset="0.55" stop-opacity="0"/><stop offset="1" stop-opacity="0.28"/>
    </linearGradient>
    <g transform="rotate(${degrees} 256 256)">
    <g color="#2a1c14" stroke="#2a1c14" stroke-width="38" stroke-linejoin="round">${drawing}</g>
    <g color="${tint}">${drawing}</g>${drawing.replaceAll("currentColor", "url(#light)")}</g></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

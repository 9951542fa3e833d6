import type { CSSProperties } from "react";
import type { Catalog } from "../../catalog/catalog.ts";
import { rarityOf } from "../../ui/facts.ts";
import type { ShownItem } from "../../ui/ui.ts";

export function rarityStyle(catalog: Catalog, item: ShownItem): CSSProperties {
  return { "--rarity": rarityOf(catalog, item)?.color } as CSSProperties;
}

import type { CSSProperties } from "react";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Rarity } from "../../catalog/definitions.ts";
import { durability } from "../../catalog/fragments/durability.ts";
import type { ShownItem, Ui } from "../ui/ui.ts";
import type { Words } from "../ui/words.ts";

export function rarityOf(catalog: Catalog, { state }: ShownItem): Rarity | undefined {
  return catalog.rarities.find(({ id }) => id === state?.rarity);
}

export function rarityStyle(catalog: Catalog, item: ShownItem): CSSProperties {
  return { "--rarity": rarityOf(catalog, item)?.color } as CSSProperties;
}

export function durabilityOf(catalog: Catalog, { kind, state }: ShownItem): { left: number; max: number } | undefined {
  const read = state?.durability !== undefined && catalog.read({ kind, state }, durability);
  return read ? { left: read.state.durability, max: read.settings.max } : undefined;
}

/** For screen readers. */
export function labelOf(ui: Ui, item: ShownItem, words: Words): string {
  const { quantity = 1 } = item;
  const rarity = rarityOf(ui.inventory.catalog, item);
  const parts = [ui.nameOf(item), quantity > 1 && quantity, rarity && (rarity.name ?? words.title(rarity.id))];
  return parts.filter(Boolean).join(", ");
}

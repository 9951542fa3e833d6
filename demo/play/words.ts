import type { Catalog } from "colyseus-inventory/client";

const CHESTS: Readonly<Record<string, string>> = {
  barrel: "Barrel",
  crate: "Crate",
  mailbox: "Mailbox",
  shrine: "Shrine of the sea",
  stall: "Trader's stall",
  "storehouse-door": "Storehouse",
  strongbox: "Strongbox",
  trunk: "Your sea chest",
};

export function chestName(template: string): string {
  return CHESTS[template] ?? "Chest";
}

export function itemName(catalog: Catalog, { kind, quantity }: { kind: string; quantity: number }): string {
  return `${catalog.definition(kind)?.name ?? kind}${quantity > 1 ? ` ×${quantity}` : ""}`;
}

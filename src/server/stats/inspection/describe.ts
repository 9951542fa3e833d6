import { GROUND, INBOX, MARKER } from "../../../catalog/built-in-templates.ts";
import type { InventoryNode } from "../../../engine/nodes.ts";
import type { Runtime } from "../../runtime.ts";
import { holdKeyOf } from "../../saving/hold.ts";
import type { InventoryRow, InventoryType } from "./calls.ts";

/** The key of a player's or a saved chest's inventory. */
const OWNED = /^(?:unsaved:)?(player|chest):(.*)$/;

export function typeOf({ world }: Runtime, { record }: InventoryNode): InventoryType {
  if (record.template === GROUND) return "ground";
  if (record.template === MARKER) return "marker";
  if (record.template === INBOX) return "inbox";
  const owned = holdKeyOf(record)?.match(OWNED)?.[1] as "player" | "chest" | undefined;
  return owned ?? (world?.facts.of(record.id) ? "chest" : "other");
}

export function nameOf({ world }: Runtime, { record, containers }: InventoryNode): string {
  if (record.template === GROUND) {
    const [first] = containers[0]?.members ?? [];
    return first?.traits.definition.name ?? "Empty pile";
  }
  const facts = world?.facts.of(record.id);
  if (facts?.copy) return `${facts.copy.chest}, for ${facts.copy.owner}`;
  const owner = holdKeyOf(record)?.match(OWNED)?.[2];
  return facts?.chest?.id ?? facts?.seeded ?? (owner === undefined ? record.id : decodeURIComponent(owner));
}

export function describe(runtime: Runtime, node: InventoryNode): InventoryRow {
  const { id, template } = node.record;
  return {
    id,
    type: typeOf(runtime, node),
    name: nameOf(runtime, node),
    template,
    position: runtime.world?.sites.byInventory.get(id)?.position,
    items: node.count,
    weight: runtime.engine.weight(id),
  };
}

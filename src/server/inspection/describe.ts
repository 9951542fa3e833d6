import { GROUND, INBOX, MARKER, PARCEL } from "../../catalog/built-in-templates.ts";
import type { InventoryNode } from "../../engine/nodes.ts";
import { parseKey } from "../../saving/keys.ts";
import { leaseKeyOf } from "../../saving/lease.ts";
import type { Runtime } from "../runtime.ts";
import type { InventoryRow, InventoryType } from "./calls.ts";

/** The player, the shared name or the saved chest whose inventory it is. */
function ownerOf(record: InventoryNode["record"]): { type: "player" | "shared" | "chest"; name: string } | undefined {
  const key = parseKey(leaseKeyOf(record));
  return key && key.type !== "world" ? { type: key.type, name: key.name } : undefined;
}

export function typeOf({ modules }: Runtime, { record }: InventoryNode): InventoryType {
  if (record.template === GROUND) return "ground";
  if (record.template === MARKER) return "marker";
  if (record.template === INBOX) return "inbox";
  if (record.template === PARCEL) return "other";
  return ownerOf(record)?.type ?? modules.labelOf(record).type ?? "other";
}

export function nameOf({ modules, engine }: Runtime, { record, containers }: InventoryNode): string {
  if (record.template === GROUND) {
    const [first] = containers[0]?.members ?? [];
    return first ? engine.catalog.nameOf(first.record) : "Empty pile";
  }
  return modules.labelOf(record).name ?? ownerOf(record)?.name ?? record.id;
}

export function describe(runtime: Runtime, node: InventoryNode): InventoryRow {
  const { id, template } = node.record;
  return {
    id,
    type: typeOf(runtime, node),
    name: nameOf(runtime, node),
    template,
    position: runtime.modules.labelOf(node.record).position,
    items: node.count,
    weight: runtime.engine.weight(id),
  };
}

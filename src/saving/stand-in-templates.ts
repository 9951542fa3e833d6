import { Catalog } from "../catalog/catalog.ts";
import type { InventoryTemplate } from "../catalog/definitions.ts";
import { type ContainerSettings, toContainers } from "../catalog/formats/containers.ts";
import type { TemplateId } from "../catalog/names.ts";
import { footprint } from "../catalog/shape.ts";
import type { Job } from "../slices.ts";
import type { StoredRows } from "../stores/store.ts";
import { type InventoryData, parsePlace, parseVersioned } from "./rows.ts";
import { currentTemplate } from "./upgrade.ts";

interface Sketch {
  quickSlots: number;
  readonly containers: Map<string, ContainerSettings>;
}

/**
 * The catalog, with a stand-in for each template that the rows name and it lacks. Only a room knows which template
 * replaces a player's or a chest's, so a stand-in has just the containers, cells and slots that the items lie in.
 */
export function* withStandInTemplates(catalog: Catalog, stored: StoredRows): Job<Catalog> {
  const [byTemplate, byInventory] = [new Map<string, Sketch>(), new Map<string, Sketch>()];
  for (const row of stored.inventories) {
    yield;
    const data = parseVersioned<InventoryData>(row.data);
    const id = currentTemplate(catalog, data.template);
    if (catalog.template(id)) continue;
    const sketch = byTemplate.get(id) ?? { quickSlots: 0, containers: new Map() };
    for (const slot in data.quickSlots) sketch.quickSlots = Math.max(sketch.quickSlots, Number(slot));
    byTemplate.set(id, sketch);
    byInventory.set(row.id, sketch);
  }
  if (byTemplate.size === 0) return catalog;

  for (const row of stored.items) {
    yield;
    const spot = parsePlace(row.place);
    const { parent, container } = spot.place;
    const containers = byInventory.get(parent)?.containers;
    containers?.set(container, widen(containers.get(container) ?? {}, spot));
  }
  const standIns = [...byTemplate].map(
    ([id, { quickSlots, containers }]): InventoryTemplate => ({
      id: id as TemplateId,
      maxWeight: null,
      quickSlots,
      containers: toContainers(Object.fromEntries(containers)),
      startingItems: [],
    }),
  );
  return new Catalog({ ...catalog, templates: [...catalog.templates, ...standIns] });
}

function widen(
  { grid, equipment }: ContainerSettings,
  { place, size }: ReturnType<typeof parsePlace>,
): ContainerSettings {
  if (place.slot === undefined) {
    const { w, h } = footprint(size, place.rot);
    return { grid: { w: Math.max(grid?.w ?? 0, place.x + w), h: Math.max(grid?.h ?? 0, place.y + h) } };
  }
  if (typeof place.slot === "number") return { slots: "unlimited" };
  return { equipment: [...new Set([...(Array.isArray(equipment) ? equipment : []), place.slot])] };
}

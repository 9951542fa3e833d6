// A writer may be called for what has just ceased to exist: its entry is about to be removed from every view.
import { ChestSchema, WorldItemSchema } from "../../../schema/index.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Position } from "../../catalog/definitions.ts";
import type { Writer } from "../../server/replication/replicated-map.ts";
import { writeItemFields } from "../../server/replication/write-items.ts";
import type { Sites } from "./space/sites.ts";

function writePosition(entry: WorldItemSchema | ChestSchema, { x, y, z = 0 }: Position): void {
  [entry.x, entry.y, entry.z] = [x, y, z];
}

export function worldItemWriter(catalog: Catalog, sites: Sites): Writer<WorldItemSchema> {
  return {
    create: () => new WorldItemSchema(),
    write(entry, id) {
      const item = sites.worldItem(id);
      if (!item) return;
      writeItemFields(catalog, entry, item);
      writePosition(entry, item.position);
      entry.hauledBy = item.hauledBy ?? "";
    },
  };
}

export function chestWriter(sites: Sites): Writer<ChestSchema> {
  return {
    create: () => new ChestSchema(),
    write(entry, inventoryId) {
      const site = sites.byInventory.get(inventoryId);
      if (!site?.chest) return;
      entry.id = site.chest.id;
      entry.template = site.chest.template;
      writePosition(entry, site.position);
    },
  };
}

// A writer may be called for what has just ceased to exist: its entry is about to be removed from every view.
import { ChestSchema, WorldItemSchema } from "../../../schema/index.ts";
import type { Position } from "../../catalog/definitions.ts";
import type { Host } from "../../server/host/module.ts";
import type { Writer } from "../../server/replication/replicated-map.ts";
import type { Entities } from "./space/entities.ts";

function writePosition(entry: WorldItemSchema | ChestSchema, { x, y, z = 0 }: Position): void {
  [entry.x, entry.y, entry.z] = [x, y, z];
}

export function worldItemWriter(host: Host, entities: Entities): Writer<WorldItemSchema> {
  return {
    create: () => new WorldItemSchema(),
    write(entry, id) {
      const item = entities.worldItem(id);
      if (!item) return;
      host.writeItem(entry, item);
      writePosition(entry, item.position);
      entry.hauledBy = item.hauledBy ?? "";
    },
  };
}

export function chestWriter(entities: Entities): Writer<ChestSchema> {
  return {
    create: () => new ChestSchema(),
    write(entry, inventoryId) {
      const entity = entities.byInventory.get(inventoryId);
      if (!entity?.chest) return;
      entry.id = entity.chest.id;
      entry.template = entity.chest.template;
      writePosition(entry, entity.position);
    },
  };
}

// A writer may be called for what has just ceased to exist: its entry is about to be removed from every view.
import { ActorSchema, ChestSchema, ReservationSchema, WorldItemSchema } from "../../../schema/index.ts";
import type { Position } from "../../catalog/definitions.ts";
import type { Writer } from "../../server/replication/replicated-map.ts";
import type { WorldParts } from "./world-parts.ts";

function writePosition(entry: WorldItemSchema | ChestSchema, { x, y, z = 0 }: Position): void {
  [entry.x, entry.y, entry.z] = [x, y, z];
}

export function worldItemWriter({ host, entities, worldState }: WorldParts): Writer<WorldItemSchema> {
  return {
    create: () => new WorldItemSchema(),
    write(entry, id) {
      const item = entities.worldItem(id);
      if (!item) return;
      host.writeItem(entry, item);
      writePosition(entry, item.position);
      entry.hauledBy = item.hauledBy ?? "";
      if (item.reservedUntil === undefined && !entry.reservation) return;
      entry.reservation = worldState.stored(host.reads.inventoryOf(id))?.reservation?.id ?? "";
      entry.reservedUntil = item.reservedUntil ?? 0;
    },
  };
}

export function chestWriter({ entities }: WorldParts): Writer<ChestSchema> {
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

export function actorWriter({ host, entities }: WorldParts): Writer<ActorSchema> {
  return {
    create: () => new ActorSchema(),
    write(entry, inventoryId) {
      const entity = entities.byInventory.get(inventoryId);
      if (entity?.actor) entry.assign({ id: entity.actor.id, template: host.reads.inventoryOf(inventoryId)?.template });
    },
  };
}

export function reservationWriter({ reservations }: WorldParts): Writer<ReservationSchema> {
  return {
    create: () => new ReservationSchema(),
    write(entry, id) {
      entry.until = reservations.until(id) ?? entry.until;
    },
  };
}

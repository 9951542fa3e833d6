import type { ActorSchema, ChestSchema, WorldItemSchema } from "../../../schema/index.ts";
import type { TemplateId } from "../../catalog/names.ts";
import { decodeItemFields } from "../../protocol/decode.ts";
import { MapSnapshot } from "../../protocol/map-snapshot.ts";
import type { Patch } from "../../protocol/map-watch.ts";
import { idOf } from "../../protocol/stable.ts";
import type { ClientSideOf } from "../../verbs/define-verb.ts";
import { type Actor, type Chest, toPosition, type WorldItem } from "./records.ts";
import type { WORLD_VERBS } from "./verbs.ts";

/** What is within a client's sight. */
export class WorldClient {
  readonly verbs: readonly ClientSideOf<(typeof WORLD_VERBS)[number], "putDown">[] = [
    {
      name: "putDown",
      actsOn: ({ sessionId }) => this.items.rows.filter(({ hauledBy }) => hauledBy === sessionId).map(idOf),
    },
  ];
  readonly items = new MapSnapshot<WorldItemSchema, WorldItem>((entry, id, { catalog, root }) => ({
    ...decodeItemFields(catalog, id, entry),
    position: toPosition(entry),
    ...(entry.hauledBy && { hauledBy: entry.hauledBy }),
    // A reservation never changes its holders, so it comes to them no later than its items.
    ...(entry.reservation && {
      reservedUntil: entry.reservedUntil,
      ...(!root.reservations?.has(entry.reservation) && { reservedForOthers: true }),
    }),
  }));
  readonly chests = new MapSnapshot<ChestSchema, Chest>((entry) => ({
    id: entry.id,
    template: entry.template as TemplateId,
    position: toPosition(entry),
  }));
  readonly actors = new MapSnapshot<ActorSchema, Actor>(({ id, template }, inventory) => ({
    id,
    template: template as TemplateId,
    inventory,
  }));

  sync(patch: Patch): boolean {
    const { worldItems, chests, actors } = patch.root;
    return [
      this.items.sync(worldItems, patch),
      this.chests.sync(chests, patch),
      this.actors.sync(actors, patch),
    ].includes(true);
  }
}

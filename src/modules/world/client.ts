import type { ChestSchema, WorldItemSchema } from "../../../schema/index.ts";
import { decodeItemFields } from "../../protocol/decode.ts";
import { MapSnapshot } from "../../protocol/map-snapshot.ts";
import type { Patch } from "../../protocol/map-watch.ts";
import { idOf } from "../../protocol/stable.ts";
import type { ClientSideOf } from "../../verbs/define-verb.ts";
import { type Chest, toPosition, type WorldItem } from "./records.ts";
import type { WORLD_VERBS } from "./verbs.ts";

/** What is within a client's sight. */
export class WorldClient {
  readonly verbs: readonly ClientSideOf<(typeof WORLD_VERBS)[number], "putDown">[] = [
    {
      name: "putDown",
      actsOn: ({ sessionId }) => this.items.rows.filter(({ hauledBy }) => hauledBy === sessionId).map(idOf),
    },
  ];
  readonly items = new MapSnapshot<WorldItemSchema, WorldItem>((entry, id, { catalog }) => ({
    ...decodeItemFields(catalog, id, entry),
    position: toPosition(entry),
    ...(entry.hauledBy && { hauledBy: entry.hauledBy }),
  }));
  readonly chests = new MapSnapshot<ChestSchema, Chest>((entry) => ({
    id: entry.id,
    template: entry.template,
    position: toPosition(entry),
  }));

  sync(patch: Patch): boolean {
    return [this.items.sync(patch.root.worldItems, patch), this.chests.sync(patch.root.chests, patch)].includes(true);
  }
}

import type { EquipmentSchema, OpenedSchema, UnavailableSchema } from "../../schema/index.ts";
import { decodeItem, decodeItemFields, partsOf } from "../protocol/decode.ts";
import { MapSnapshot } from "../protocol/map-snapshot.ts";
import type { Patch } from "../protocol/map-watch.ts";
import type { HeldItem, OpenedInventory, UnavailableItem, WornItem } from "../protocol/records.ts";
import { byId, isEqual, keepList } from "../protocol/stable.ts";

export interface Gear {
  /** A session id, or the id of an actor's inventory. */
  readonly id: string;
  readonly worn: readonly WornItem[];
  readonly hand: HeldItem | undefined;
}

function decodeGear({ items, hand }: EquipmentSchema, id: string, { catalog }: Patch, last: Gear | undefined): Gear {
  const known = new Map(last?.worn.map((item) => [item.id, item]));
  const keep = <Row>(row: Row, before: Row | undefined): Row =>
    before && isEqual(before, row, catalog) ? before : row;
  const worn = [...(items ?? [])].map(([key, entry]) => keep(decodeItem(catalog, key, entry), known.get(key)));
  const [held] = hand ?? [];
  return {
    id,
    worn: keepList(last?.worn, worn.sort(byId)),
    hand: held && keep(Object.freeze(decodeItemFields(catalog, ...held)), last?.hand),
  };
}

function partsOfGear(entry: EquipmentSchema): (object | undefined)[] {
  const { items, hand } = entry;
  return [entry, items, hand, ...[...(items?.values() ?? []), ...(hand?.values() ?? [])].flatMap(partsOf)];
}

/** What a client is told about itself, and what it sees of other players. */
export class Surroundings {
  inventory = "";
  inbox = "";
  handled = 0;
  readonly opened = new MapSnapshot<OpenedSchema, OpenedInventory>(({ access, chest, bag }, id) => ({
    id,
    parent: bag || id,
    access: access as OpenedInventory["access"],
    ...(chest && { chest }),
    ...(bag && { bag }),
  }));
  readonly unavailable = new MapSnapshot<UnavailableSchema, UnavailableItem>(({ kind, quantity }, id) => ({
    id,
    kind,
    quantity,
  }));
  readonly gear = new MapSnapshot(decodeGear, {
    partsOf: partsOfGear,
    isSame: (last, gear) => last.worn === gear.worn && last.hand === gear.hand,
  });

  /** Returns whether any read has changed. */
  sync(patch: Patch): boolean {
    const player = patch.root.players?.get(patch.sessionId);
    this.inventory = player?.inventory ?? this.inventory;
    this.inbox = player?.inbox ?? this.inbox;
    this.handled = player?.handled ?? 0;
    return [
      this.opened.sync(player?.opened, patch),
      this.unavailable.sync(player?.unavailable, patch),
      this.gear.sync(patch.root.equipment, patch),
    ].includes(true);
  }
}

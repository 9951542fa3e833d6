// Nodes that are empty and nowhere. Each has every field from the start, so that all of a type share one shape.
import type { StationSettings } from "../catalog/definitions.ts";
import type { Container } from "./containers/container.ts";
import type { InventoryNode, ItemNode } from "./nodes.ts";
import type { Inventory, Item } from "./records.ts";
import { NOT_WAITING, StockIndex } from "./stock-index.ts";
import type { Traits } from "./traits.ts";

export const NO_CONTAINERS: readonly Container[] = [];

export function newInventoryNode(record: Inventory, station: StationSettings | undefined): InventoryNode {
  return {
    record,
    station,
    load: 0,
    limit: undefined,
    count: 0,
    height: undefined,
    containers: [],
    stocks: new StockIndex(),
  };
}

export function newItemNode(record: Item, traits: Traits): ItemNode {
  return {
    record,
    traits,
    load: 0,
    limit: undefined,
    count: 0,
    height: undefined,
    containers: NO_CONTAINERS,
    home: undefined,
    root: undefined,
    memberAt: 0,
    waitingAt: NOT_WAITING,
  };
}

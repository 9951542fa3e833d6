import { advance } from "../../catalog/fragments/station.ts";
import { RUN } from "../engine-verbs.ts";
import type { InventoryNode } from "../nodes.ts";
import { setWork } from "../time/inventory-station.ts";
import type { Transaction } from "../transaction.ts";

/** The due step of an inventory that is a station. */
export function runStation(tx: Transaction, node: InventoryNode, now: number, present: number): void {
  const { id, template, work = {} } = node.record;
  const next = node.station && advance(node.station, work, { tx, id, name: template, now, present });
  tx[RUN]("station", (tree) => setWork(tree, node.record, next));
}

import { footprint } from "../../catalog/shape.ts";
import { descendantsOf, type ItemNode, type Node } from "../../engine/nodes.ts";
import type { Reads } from "../../engine/reads.ts";
import { leaseKeyOf } from "../../saving/lease.ts";
import type { Runtime } from "../runtime.ts";
import type { Calls, HolderView, InventoryReport, ItemView } from "./calls.ts";
import { describe } from "./describe.ts";
import { pageOf } from "./page.ts";

const ITEMS = 500;
const MAX_KINDS = 5000;

export function reportInventory(
  runtime: Runtime,
  ...[id, query]: Parameters<Calls["inventory"]>
): InventoryReport | undefined {
  const { engine, saving } = runtime;
  const root = engine.tree.inventories.get(id);
  if (!root) return undefined;
  const all = descendantsOf(root.containers);
  const chosen = all.findIndex(({ record }) => record.id === query.item);
  const items = pageOf(all, chosen < 0 ? query.page : 1 + Math.floor(chosen / ITEMS), ITEMS);

  // Each bag is followed by its contents, so only the first item can be in a bag that is on an earlier page.
  const around: Node[] = [];
  for (let home = items.rows[0]?.home; home && home.holder !== root; home = home.holder.home)
    around.unshift(home.holder);
  const holders = [root, ...around, ...items.rows.filter(({ containers }) => containers.length > 0)];

  const lease = saving.leases.get(leaseKeyOf(root.record));
  return {
    about: describe(runtime, root),
    saved: lease?.saved ?? false,
    hand: root.record.hand,
    quickSlots: root.record.quickSlots,
    unavailable: lease?.main === id ? lease.unavailable.slice(0, ITEMS) : [],
    items: { ...items, rows: items.rows.map(viewItem) },
    holders: holders.map((node) => viewHolder(engine, node)),
    kinds: engine.catalog.items.slice(0, MAX_KINDS).map(({ kind, name }) => ({ kind, name })),
  };
}

function viewItem({ record, traits, count }: ItemNode): ItemView {
  return { ...record, name: traits.definition.name, size: footprint(traits.size, record.place.rot), inside: count };
}

function viewHolder(reads: Reads, node: Node): HolderView {
  const { id } = node.record;
  const containers = reads
    .containers(id)
    .map((definition, index) => ({ ...definition, members: node.containers[index]?.members.length ?? 0 }));
  const own = node.traits
    ? {
        name: node.traits.definition.name,
        parent: node.record.place.parent,
        maxWeight: node.traits.definition.maxWeight,
      }
    : { name: "Inventory", maxWeight: node.record.maxWeight };
  return { id, weight: reads.weight(id), containers, ...own };
}

import type { InventoryReads } from "../../engine/reads.ts";
import type { UnavailableItem } from "../../protocol/records.ts";
import { leaseKeyOf } from "../../saving/lease.ts";
import type { Runtime } from "../runtime.ts";
import type { Contents, ContentsQuery, InventoryReport } from "./calls.ts";
import { describe } from "./describe.ts";
import { loadOf, viewInventory } from "./inventory-view.ts";
import { pageOf } from "./page.ts";

const PAGE_SIZE = 500;
const MAX_KINDS = 5000;

export function reportInventory(runtime: Runtime, id: string, query: ContentsQuery): InventoryReport | undefined {
  const { engine, saving } = runtime;
  const root = engine.tree.inventories.get(id);
  if (!root) return undefined;
  const lease = saving.leases.get(leaseKeyOf(root.record));
  return {
    about: describe(runtime, root),
    saved: lease?.saved ?? false,
    ...reportContents(engine, id, query, lease?.main === id ? lease.unavailable : []),
  };
}

export function reportContents(
  reads: InventoryReads,
  id: string,
  query: ContentsQuery,
  unavailable: readonly UnavailableItem[],
): Contents {
  const all = reads.items(id).map((item) => item.id);
  const chosen = all.indexOf(query.item ?? "");
  const items = pageOf(all, chosen < 0 ? query.page : 1 + Math.floor(chosen / PAGE_SIZE), PAGE_SIZE);

  // Each bag is followed by its contents, so only the first item can be in a bag that is on an earlier page.
  const included = new Set(items.rows);
  for (let item = reads.item(items.rows[0] ?? ""); item; item = reads.item(item.place.parent)) included.add(item.id);
  const bags = [...included].filter((each) => reads.containers(each).length > 0);

  return {
    unavailable: unavailable.slice(0, PAGE_SIZE),
    items,
    inventory: viewInventory(reads, id, included),
    loads: Object.fromEntries(bags.map((bag) => [bag, loadOf(reads, bag)])),
    kinds: reads.catalog.items.slice(0, MAX_KINDS).map(({ kind, name }) => ({ kind, name })),
  };
}

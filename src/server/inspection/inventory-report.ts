import { leaseKeyOf } from "../../saving/lease.ts";
import type { Runtime } from "../runtime.ts";
import type { Calls, InventoryReport } from "./calls.ts";
import { describe } from "./describe.ts";
import { loadOf, viewInventory } from "./inventory-view.ts";
import { pageOf } from "./page.ts";

const PAGE_SIZE = 500;
const MAX_KINDS = 5000;

export function reportInventory(
  runtime: Runtime,
  ...[id, query]: Parameters<Calls["inventory"]>
): InventoryReport | undefined {
  const { engine, saving } = runtime;
  const root = engine.tree.inventories.get(id);
  if (!root) return undefined;
  const all = engine.items(id).map((item) => item.id);
  const chosen = all.indexOf(query.item ?? "");
  const items = pageOf(all, chosen < 0 ? query.page : 1 + Math.floor(chosen / PAGE_SIZE), PAGE_SIZE);

  // Each bag is followed by its contents, so only the first item can be in a bag that is on an earlier page.
  const included = new Set(items.rows);
  for (let item = engine.item(items.rows[0] ?? ""); item; item = engine.item(item.place.parent)) included.add(item.id);
  const bags = [...included].filter((each) => engine.containers(each).length > 0);

  const lease = saving.leases.get(leaseKeyOf(root.record));
  return {
    about: describe(runtime, root),
    saved: lease?.saved ?? false,
    unavailable: lease?.main === id ? lease.unavailable.slice(0, PAGE_SIZE) : [],
    items,
    inventory: viewInventory(engine, id, included),
    loads: Object.fromEntries(bags.map((bag) => [bag, loadOf(engine, bag)])),
    kinds: engine.catalog.items.slice(0, MAX_KINDS).map(({ kind, name }) => ({ kind, name })),
  };
}

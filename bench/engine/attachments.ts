// A rifle with 16 parts, beside a bag with as many items whose contents nothing reads.
import { createCatalog, InventoryEngine, type Item } from "../../src/entries/engine.ts";
import { must, race, type Work } from "../measure.ts";
import { noAim, type Row, time } from "../report.ts";

const MOUNTS = Array.from({ length: 16 }, (_, index) => `mount${index}`);

function holder(kind: string, attachment: boolean): object {
  const containers = Object.fromEntries(MOUNTS.map((name) => [name, { slots: 1, auto: false, attachment }]));
  return { kind, name: kind, size: { w: 3, h: 1 }, tags: { "inventory/storage": { containers } } };
}

const catalog = createCatalog({
  items: [
    holder("rifle", true),
    holder("bag", false),
    { kind: "rail", name: "Rail", tags: { "item/attachment": { conflicts: ["bayonet"] } } },
    { kind: "stock", name: "Stock", tags: { "item/attachment": { extends: { right: 1 } } } },
  ],
  inventories: [{ id: "stash", containers: { main: { grid: { w: 10, h: 10 } } } }],
});

function onAndOff(kind: string): Work {
  const engine = new InventoryEngine(catalog);
  must(engine.createInventory("a", "stash"));
  const contents = MOUNTS.slice(1).map((container) => ({ kind: "rail", place: { container } }));
  const [parent] = must(engine.add({ kind, contents }, { parent: "a" })) as [Item];
  const [stock] = must(engine.add("stock", { parent: "a", x: 9, y: 9 })) as [Item];
  const places = [{ parent: parent.id, container: "mount0", slot: 0 }, stock.place] as const;
  let moves = 0;
  return (times) => {
    for (let left = times; left > 0; left--) must(engine.move(stock.id, places[(moves++ % 2) as 0 | 1]));
  };
}

export async function attachments(): Promise<Row[]> {
  const [rifle, bag] = await race(onAndOff("rifle"), onAndOff("bag"));
  return [
    {
      work: "A part goes on or off, and resizes a rifle of 16 parts",
      ours: time(rifle),
      beside: `A plain bag: ${time(bag)}`,
      ...noAim(rifle / bag, "× the time"),
    },
  ];
}

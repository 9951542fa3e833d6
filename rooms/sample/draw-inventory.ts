import type { ContainerDefinition, GridDefinition, Item, Reads } from "colyseus-inventory/client";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** An inventory as text: its own containers, and then those of each bag that holds something. */
export function drawInventory(reads: Reads, id: string, title: string): string {
  const limit = reads.inventoryOf(id)?.maxWeight;
  const kilos = (grams: number): string => (grams / 1000).toFixed(1);
  const lines = [`${title} carries ${kilos(reads.weight(id))}${limit ? ` of ${kilos(limit)}` : ""} kg`];
  const parents = [{ parent: id, prefix: "" }];
  for (const item of reads.items(id)) parents.push({ parent: item.id, prefix: `${label(reads, item)}: ` });
  for (const { parent, prefix } of parents) {
    for (const container of reads.containers(parent)) {
      const rows = drawContainer(reads, parent, container);
      if (rows.length > 0) lines.push(`  ${prefix}${container.name}`, ...rows.map((row) => `    ${row}`));
    }
  }
  return lines.join("\n");
}

function label(reads: Reads, { kind, quantity }: Item): string {
  return `${reads.catalog.definition(kind)?.name}${quantity > 1 ? ` x${quantity}` : ""}`;
}

function drawContainer(reads: Reads, parent: string, container: ContainerDefinition): string[] {
  const items = reads.itemsIn({ parent, container: container.name });
  if (container.type === "grid" && items.length > 0) return drawGrid(reads, parent, container, items);
  return items.map((item) => `${String(item.place.slot).padEnd(10)}${label(reads, item)}`);
}

function drawGrid(reads: Reads, parent: string, { name, w, h }: GridDefinition, items: readonly Item[]): string[] {
  const letters = new Map(items.map(({ id }, index) => [id, LETTERS[index % LETTERS.length]]));
  const cell = (x: number, y: number): string =>
    letters.get(reads.itemAt({ parent, container: name, x, y })?.id ?? "") ?? ".";
  return Array.from({ length: Math.max(h, items.length) }, (_, y) => {
    const cells = Array.from({ length: w }, (__, x) => (y < h ? cell(x, y) : " ")).join(" ");
    const item = items[y];
    return item ? `${cells}    ${letters.get(item.id)} ${label(reads, item)}` : cells;
  });
}

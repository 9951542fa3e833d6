// The definitions that are measured: generated, or from the folder that BENCH_DATA names.
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const DEFINITIONS = 2560;
const SIZES = [
  [1, 1],
  [1, 1],
  [1, 1],
  [1, 1],
  [2, 1],
  [2, 1],
  [1, 2],
  [2, 2],
  [3, 1],
  [3, 2],
  [3, 3],
  [5, 2],
] as const;

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "inventory-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Numbers from 0 up to a bound, the same in every run. */
export function dice(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** A third of the items have attachment slots with filters, and a tenth stack. */
function generate(): string {
  const roll = dice(1);
  const kindOf = (index: number): string => `goods/family_${index % 40}/generated_item_${index}`;
  const socket = () => ({ slots: 1, auto: false, accepts: Array.from({ length: 8 }, () => kindOf(roll(DEFINITIONS))) });
  const items = Array.from({ length: DEFINITIONS }, (_, index) => {
    const [w, h] = SIZES[roll(SIZES.length)] ?? [];
    const storage = index % 3 === 0 && { "inventory/storage": { containers: { top: socket(), side: socket() } } };
    const tags = storage || (index % 7 === 0 ? { "inventory/stackable": { maxStack: 60 } } : {});
    return { kind: kindOf(index), name: `Generated item ${index}`, weight: 1 + roll(3000), size: { w, h }, tags };
  });
  const folder = temporaryFolder();
  writeFileSync(join(folder, "items.json"), JSON.stringify({ items }));
  const inventories = [{ id: "player", containers: { main: { slots: 10 } } }];
  writeFileSync(join(folder, "inventories.json"), JSON.stringify({ inventories }));
  return folder;
}

export function jsonFilesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}

/** BENCH_DATA is a folder of definitions, or has folders named `definitions` below it, of which the largest is taken. */
export function definitionsFolder(): string {
  const root = process.env.BENCH_DATA;
  if (!root) return generate();
  const bytesIn = (folder: string): number => jsonFilesIn(folder).reduce((sum, file) => sum + statSync(file).size, 0);
  const folders = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name === "definitions")
    .map(({ parentPath, name }) => join(parentPath, name));
  return folders.sort((a, b) => bytesIn(b) - bytesIn(a))[0] ?? root;
}

import { readFile } from "node:fs/promises";
import { loadCatalog } from "../../src/entries/server.ts";
import { jsonFilesIn } from "../data.ts";
import { race } from "../measure.ts";
import { atMost, type Row, time } from "../report.ts";

export async function loading(folder: string): Promise<Row[]> {
  const files = jsonFilesIn(folder);
  const { items } = await loadCatalog(folder);
  const [load, parse] = await race(
    async (times) => {
      for (let left = times; left > 0; left--) await loadCatalog(folder);
    },
    async (times) => {
      for (let left = times; left > 0; left--) for (const file of files) JSON.parse(await readFile(file, "utf8"));
    },
  );
  const work = `Load ${items.length.toLocaleString("en")} item definitions`;
  return [
    { work, ours: time(load), beside: `\`JSON.parse\`: ${time(parse)}`, ...atMost(10, load / parse, "× the time") },
  ];
}

// npm run bench [-- name...]. Each benchmark has a process to itself, so that none inherits another's heap or JIT state.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { commands } from "./cli/commands.ts";
import { imports } from "./cli/imports.ts";
import { drawing } from "./client/drawing.ts";
import { hooks } from "./client/hooks.ts";
import { prediction } from "./client/prediction.ts";
import { clientReads } from "./client/reads.ts";
import { recipes } from "./client/recipes.ts";
import { sight } from "./client/sight.ts";
import { definitionsFolder } from "./data.ts";
import { affixes } from "./engine/affixes.ts";
import { attachments } from "./engine/attachments.ts";
import { bags } from "./engine/bags.ts";
import { loading } from "./engine/loading.ts";
import { stash } from "./engine/stash.ts";
import { verbs } from "./engine/verbs.ts";
import { inspector } from "./inspector.ts";
import { isRow, printRows, printTable, type Row, type Table } from "./report.ts";
import { bank, contention, edits } from "./room/beyond.ts";
import { busyPatches } from "./room/busy-patches.ts";
import { bytes } from "./room/bytes.ts";
import { heap } from "./room/heap.ts";
import { market } from "./room/market.ts";
import { messages } from "./room/messages.ts";
import { growth, idle } from "./room/patches.ts";
import { latency, requestCpu, stores } from "./room/requests.ts";
import { polls, saves } from "./room/saving.ts";
import { shops } from "./room/shops.ts";
import { stalls } from "./room/stalls.ts";
import { timers } from "./room/timers.ts";
import { transfers } from "./room/transfers.ts";
import { world } from "./room/world.ts";

const BENCHMARKS: Readonly<Record<string, () => Promise<Row[] | Table>>> = {
  verbs,
  bags,
  attachments,
  affixes,
  commands: () => commands(definitionsFolder()),
  imports,
  inspector,
  stash: () => stash(definitionsFolder()),
  requests: requestCpu,
  stores,
  saves,
  polls,
  bank,
  contention,
  shops,
  edits,
  market,
  transfers,
  latency,
  idle,
  patches: busyPatches,
  bytes,
  messages: () => messages(definitionsFolder()),
  loading: () => loading(definitionsFolder()),
  growth,
  heap: () => heap(definitionsFolder()),
  world,
  stalls,
  timers,
  "client-recipes": recipes,
  "client-sight": sight,
  "client-prediction": prediction,
  "client-reads": () => clientReads(definitionsFolder()),
  "client-hooks": hooks,
  "client-drawing": drawing,
};

async function runApart(name: string): Promise<Row[] | Table> {
  console.error(`Measuring ${name}...`);
  const child = fork(import.meta.filename, [name], {
    execArgv: [...process.execArgv, "--expose-gc"],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  let result: Row[] | Table | undefined;
  // Colyseus sends messages of its own to a parent process.
  child.on("message", (message) => {
    if (Array.isArray(message)) result = message;
  });
  await once(child, "close");
  if (!result) throw new Error(`The benchmark "${name}" failed.`);
  return result;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exitCode = 2;
} else if (process.send) {
  process.send((await BENCHMARKS[names[0] as string]?.()) ?? [], () => process.exit());
} else {
  const results: (Row[] | Table)[] = [];
  for (const name of names) results.push(await runApart(name));
  console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  const rows = results.flat().filter(isRow);
  if (rows.length > 0) printRows(rows);
  for (const table of results) if (!table.some(isRow)) printTable(table as Table);
}

// One player's reply times in a room with the default limits and patch rate, while another floods it.
// Each client has a process of its own.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { stock } from "../../src/entries/testing.ts";
import { ITEMS } from "./game.ts";
import { quantile } from "./job.ts";
import { server, startGame, url } from "./rooms.ts";

const SECONDS = 15;
const FLOOD_PER_SECOND = 2000;

const CASES = [
  { name: "None", role: "sorter", rate: 0, limits: {} },
  { name: "Sorts", role: "sorter", rate: FLOOD_PER_SECOND, limits: {} },
  { name: "One `seq`, repeated", role: "repeater", rate: FLOOD_PER_SECOND, limits: {} },
  // With no limit, the full flood would take minutes to answer.
  { name: "Sorts, with no limit", role: "sorter", rate: FLOOD_PER_SECOND / 4, limits: { requestsPerSecond: Infinity } },
];

async function reportOf<Report>(child: ChildProcess): Promise<Report> {
  const died = once(child, "close").then(() => Promise.reject(new Error("A client ended without a report.")));
  return (await Promise.race([once(child, "message"), died]))[0];
}

console.log("\n| Flood | Sent | Answered `ok` | Median reply, ms | p99, ms | Server's CPU | Its peak memory, MB |");
console.log(`|${" --- |".repeat(7)}`);
for (const { name, role: flood, rate, limits } of CASES) {
  const { room, plugin, close } = await startGame({ limits });
  const start = async (role: string, gems: number): Promise<ChildProcess> => {
    const child = fork(new URL("flood-client.ts", import.meta.url), [url, room.roomId, role, `${rate}`, `${SECONDS}`]);
    stock(plugin, { parent: plugin.player(await reportOf<string>(child)).id }, { gem: gems });
    return child;
  };
  const [flooder, player] = [await start(flood, ITEMS), await start("player", 1)];
  await plugin.saved();
  const [cpu, began] = [process.cpuUsage(), performance.now()];
  for (const child of [flooder, player]) child.send("go");
  const [{ sent, done }, replies] = await Promise.all([
    reportOf<{ sent: number; done: number }>(flooder),
    reportOf<number[]>(player),
  ]);
  const { user, system } = process.cpuUsage(cpu);
  const busy = `${Math.round((user + system) / 10 / (performance.now() - began))}%`;
  // The highest of the process so far, so the cases go from the lightest to the heaviest.
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  const percentiles = [0.5, 0.99].map((share) => Math.round(quantile(replies, share)));
  console.log(`| ${[name, sent, done, ...percentiles, busy, megabytes].join(" | ")} |`);
  await close();
}
await server.gracefullyShutdown();

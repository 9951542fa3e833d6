// What a predicted `sort` costs a client: when it is asked for, at each patch until the server has it, and then.
import { median, must } from "../measure.ts";
import type { Table } from "../report.ts";
import { catalogOf, fill, kindOf, toggle } from "./goods.ts";
import { medians, type PatchTime, startGame, startSession, timeOf } from "./session.ts";
import { beside, besideSdk, counted } from "./table.ts";

const ROUNDS = 9;

async function measure(count: number): Promise<Table> {
  const game = await startGame({ catalog: catalogOf() });
  const { room, plugin, inventory, connection, patch, patches } = await startSession(game, { predict: true });
  const main = { parent: inventory.id, container: "main" };
  const belt = { parent: inventory.id, container: "belt" };
  const changes = {
    "changes another container": (turn: number) => toggle(plugin, kindOf(0), belt, turn),
    "changes a stack in it": () => must(plugin.spend("coin", main, { quantity: 1 })),
    "adds or removes an item in it": (turn: number) => toggle(plugin, kindOf(0), main, turn),
  };
  const [engine, asked, confirmed] = [[] as number[], [] as number[], [] as PatchTime[]];
  const under = new Map(Object.keys(changes).map((name) => [name, [] as PatchTime[]]));
  const { send } = connection.connection;
  for (let round = 0; round < ROUNDS; round++) {
    must(plugin.clear(main));
    fill(plugin, inventory.id, count);
    await patch();
    engine.push(timeOf(() => must(plugin.can((tx) => tx.sort(main)))));
    // The request is kept back, as a slow line would keep it.
    let request = new Uint8Array();
    connection.connection.send = (bytes) => {
      request = Uint8Array.from(bytes);
    };
    let outcome: ReturnType<typeof inventory.sort> | undefined;
    asked.push(timeOf(() => (outcome = inventory.sort(main))));
    for (const [name, change] of Object.entries(changes)) under.get(name)?.push(await patches(4, change));
    const sorted = new Promise((resolve) => room.clients[0]?.ref.once("message", () => setImmediate(resolve)));
    send.call(connection.connection, request);
    await sorted;
    confirmed.push(await patch());
    must(await (outcome as NonNullable<typeof outcome>));
  }
  const [sort, dryRun] = [`a predicted \`sort\` of ${counted(count)} items`, "the engine's dry run of it"];
  return [
    beside(`Asking for ${sort}`, median(asked), dryRun, median(engine)),
    ...[...under].map(([name, times]) =>
      beside(`A patch under it that ${name}`, medians(times).all, dryRun, median(engine)),
    ),
    besideSdk("The patch that confirms it", medians(confirmed)),
  ];
}

export async function prediction(): Promise<Table> {
  const large = await measure(3000);
  return [...(await measure(100)), ...large];
}

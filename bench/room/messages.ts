// The size of requests, replies and the catalog from the package's client, beside the long form of the same.
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { Protocol } from "colyseus";
import { connectInventory, type InventoryClient, type Item, type Outcome } from "../../src/entries/client.ts";
import { loadCatalog } from "../../src/entries/server.ts";
import { sqliteStore } from "../../src/entries/sqlite.ts";
import { temporaryFolder } from "../data.ts";
import { must } from "../measure.ts";
import { atMost, noAim, type Row, round } from "../report.ts";
import { crowdFor } from "./crowd.ts";
import { listen, type OurRoom, ourRoom } from "./rooms.ts";
import { countSent } from "./wire.ts";

/** The bytes of three requests of a new player, each with its reply. */
async function threeRequests(url: string, room: OurRoom, form: "short" | "long"): Promise<number[]> {
  const connection = await new Client(url).joinById(room.roomId);
  const inventory: InventoryClient = await connectInventory(connection);
  const replies = countSent(room, ({ sessionId }) => sessionId === connection.sessionId);
  let sent = 0;
  room.clients.get(connection.sessionId)?.ref.on("message", (frame: Buffer) => (sent += frame.length));

  const main = { parent: inventory.id, container: "main" };
  const bag = { parent: (must(room.plugins.inventory.add("bag", main))[0] as Item).id, container: "main" };
  const { id: item, place } = inventory.items(inventory.id)[0] as Item;
  const corner = { ...main, x: 17, y: 13, rot: 0 };
  const requests = [
    { verb: "move", item, to: corner, from: place },
    { verb: "move", item, to: { ...bag, x: 1, y: 2, rot: 0 }, from: corner },
    { verb: "moveAll", from: main, to: bag },
  ];
  const sizes: number[] = [];
  for (const request of requests) {
    const seq = sizes.length + 1;
    const outcome: Outcome<unknown, string> = await (form === "short"
      ? inventory.perform(request.verb, request)
      : connection.request("inventory:request", { ...request, seq, ack: seq }));
    must(outcome);
    sizes.push(sent + replies.take(Protocol.ROOM_RESPONSE));
    sent = 0;
  }
  return sizes;
}

async function firstJoin(url: string, folder: string): Promise<Row> {
  const catalog = await loadCatalog(folder);
  const room = await ourRoom({ catalog, template: catalog.templates[0]?.id });
  const sent = countSent(room);
  const connection = await new Client(url).joinById(room.roomId);
  await connectInventory(connection);
  const kilobytes = sent.take() / 1000;
  must(await connection.request("inventory:catalog"));
  const [work, beside] = [`A first join, with ${round(catalog.items.length)} kinds`, round(sent.take() / 1000)];
  await room.disconnect();
  return {
    work,
    ours: `${round(kilobytes)} KB`,
    beside: `The catalog as text: ${beside} KB`,
    ...atMost(200, kilobytes, " KB"),
  };
}

export async function messages(folder: string): Promise<Row[]> {
  const url = await listen();
  // Its ids are longer than those of the store in memory.
  const room = await ourRoom({ store: sqliteStore(join(temporaryFolder(), "bench.db")) });
  const crowd = crowdFor(url, room);
  await crowd.join(98);
  const [short, long] = [await threeRequests(url, room, "short"), await threeRequests(url, room, "long")];
  await crowd.leave();
  const works = ["Request and reply for a move", "The same, to another bag", "For a `moveAll` that leaves 185 items"];
  const rows = short.map((size, index) => ({
    work: works[index] as string,
    ours: `${round(size)} B`,
    beside: `As maps: ${round(long[index] as number)} B`,
    ...(index < 2 ? atMost(120, size, " B") : noAim(size, " B")),
  }));
  return [...rows, await firstJoin(url, folder)];
}

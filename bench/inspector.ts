// The inspector's pages of a large room, over HTTP, beside the same pages of a small one.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { inventoryInspector } from "../src/entries/inspector.ts";
import { must, race, type Work } from "./measure.ts";
import { noAim, type Row, time } from "./report.ts";

/** A room with so many items on the ground, and a player who has a fifth as many, in bags of ten. */
async function pagesOf(items: number): Promise<Record<string, string>> {
  // Importing it starts a server.
  const { startGame } = await import("./scale/rooms.ts");
  const { room, plugin, join } = await startGame({ template: "bags" });
  const { id } = plugin.player((await join(`p${items}`)).sessionId);
  must(plugin.add("pouch", { parent: id }, { quantity: items / 50 }));
  must(plugin.add("gem", { parent: id }, { quantity: items / 5 }));
  for (let n = 0; n < items; n++) {
    must(plugin.world.addItem({ kind: "gem", position: { x: 100 + n, y: 0 } }));
    if (n % 1000 === 0) must(await plugin.saved());
  }
  const page = `room=${room.roomId}`;
  return {
    "A room's page": page,
    "A search in it": `${page}&search=coin`,
    "A player's page": `${page}&inventory=${id}`,
  };
}

export async function inspector(): Promise<Row[]> {
  const server = createServer(inventoryInspector({ authorize: () => true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const get =
    (query: string | undefined): Work =>
    async (times) => {
      for (let left = times; left > 0; left--) {
        const response = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?${query}`);
        assert.ok(response.ok, await response.text());
      }
    };
  const [small, large] = [await pagesOf(500), await pagesOf(50_000)];
  const rows: Row[] = [];
  for (const name of Object.keys(large)) {
    const [ours, beside] = await race(get(large[name]), get(small[name]));
    rows.push({
      work: `${name}, with 60,000 items in the room`,
      ours: time(ours),
      beside: `With 600: ${time(beside)}`,
      ...noAim(ours / beside, "× the time"),
    });
  }
  return rows;
}

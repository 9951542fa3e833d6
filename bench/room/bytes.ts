// The size of patches, in a room that has made enough items for its ids to have their usual length.
import assert from "node:assert/strict";
import { Client } from "@colyseus/sdk";
import { Protocol } from "colyseus";
import { connectInventory, type Item } from "../../src/entries/client.ts";
import { median, must } from "../measure.ts";
import { atMost, noAim, type Row, round } from "../report.ts";
import { crowdFor } from "./crowd.ts";
import { listen, ourRoom } from "./rooms.ts";
import { countSent } from "./wire.ts";

const STATE = [Protocol.ROOM_STATE, Protocol.ROOM_STATE_PATCH];

const JOINS = 5;

export async function bytes(): Promise<Row[]> {
  const [url, room] = [await listen(), await ourRoom()];
  const plugin = room.plugins.inventory;
  const crowd = crowdFor(url, room);
  await crowd.join(100 - JOINS);

  /** A player, and a count of the bytes of state that they were sent since the last count. */
  const join = async (predict: boolean) => {
    const others = new Set(room.clients.map(({ sessionId }) => sessionId));
    let own: string | undefined;
    const sent = countSent(room, ({ sessionId }) => !others.has(sessionId) && sessionId === (own ?? sessionId));
    const connection = await new Client(url).joinById(room.roomId);
    own = connection.sessionId;
    const inventory = await connectInventory(connection, { predict });
    const received = async (): Promise<number> => {
      // An outcome comes after the patch that shows all that went before.
      must(await inventory.cancel());
      assert.deepEqual(inventory.items(inventory.id), plugin.items(inventory.id));
      const size = sent.take(...STATE);
      assert.ok(size > 0);
      return size;
    };
    return { inventory, received, joining: await received() };
  };

  const joins: number[] = [];
  while (joins.length < JOINS) joins.push((await join(false)).joining);
  const rows: Row[] = [];
  let whole = "";
  for (const predict of [false, true]) {
    const { inventory, received } = await join(predict);
    const own = { parent: inventory.id };
    whole = `${round(JSON.stringify(inventory.items(inventory.id)).length / 1000)} KB`;
    const make = (kind: string, quantity = 1): Item => must(plugin.add(kind, own, { quantity }))[0] as Item;
    const [{ id }, bag] = [make("ammo", 30), make("bag")];
    await received();
    const measure = async (work: string, field: "place" | "quantity", aim?: number): Promise<void> => {
      const size = await received();
      const delta = JSON.stringify({ id, [field]: plugin.item(id)?.[field] }).length;
      const beside = `A JSON delta: ${delta} B. All as JSON: ${whole}`;
      rows.push({ work, ours: `${size} B`, beside, ...(aim ? atMost(aim, size, " B") : noAim(size, " B")) });
    };
    must(await inventory.move(id, { ...own, x: 17, y: 13 }));
    if (predict) {
      await measure("A move within a container, with `predict`", "place");
      continue;
    }
    await measure("Patch for a move within a container", "place", 12);
    must(await inventory.discard(id, { quantity: 1 }));
    await measure("Patch for a quantity", "quantity", 10);
    must(await inventory.move(id, { parent: bag.id, x: 1, y: 2 }));
    await measure("Patch for a move to another bag", "place", 32);
  }
  await crowd.leave();
  const size = median(joins);
  const [work, ours] = ["State for a join with 200 items", `${size.toLocaleString("en")} B`];
  return [...rows, { work, ours, beside: `As JSON: ${whole}`, ...atMost(11, size / 1000, " KB") }];
}

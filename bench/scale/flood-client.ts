// A client of flood.ts. It reports its session id, waits for the word, and reports what it saw.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import type { Item, Outcome } from "../../src/entries/client.ts";
import { testPlayer } from "../../src/entries/testing.ts";
import { value } from "./job.ts";

/** It does not divide the patch interval, so requests meet every part of that. */
const MOVE_EVERY_MS = 23;

const [url, roomId = "", role, rate, seconds] = process.argv.slice(2);
const connection = await new Client(url).joinById(roomId, { user: role });
connection.reconnection.enabled = false;
const { inventory, own, sessionId, caughtUp } = await testPlayer(connection);
process.send?.(sessionId);
await once(process, "message");
await caughtUp();

/** The `moveAll` moves nothing, so its outcome lists every item. `caughtUp` has used the first `seq`. */
const request =
  role === "repeater" ? { verb: "moveAll", from: own, to: own, seq: 2, ack: 2 } : { verb: "sort", place: own };

if (role === "repeater") await connection.request("inventory:request", request);
const began = performance.now();
const elapsed = (): number => (performance.now() - began) / 1000;

/** Through the bare SDK, as the package's client would wait for answers. */
async function flood(): Promise<object> {
  const answers: Promise<boolean>[] = [];
  while (elapsed() < Number(seconds)) {
    while (answers.length < elapsed() * Number(rate)) {
      const answer: Promise<Outcome<unknown>> = connection.request("inventory:request", request, { timeout: 600_000 });
      // The server may close a connection that has fallen far behind.
      answers.push(answer.then(({ ok }) => ok).catch(() => false));
    }
    await sleep(5);
  }
  return { sent: answers.length, done: (await Promise.all(answers)).filter(Boolean).length };
}

/** On a schedule, so that a stall is felt by every request that falls in it. */
async function play(): Promise<number[]> {
  const { id } = inventory.items(inventory.id)[0] as Item;
  const replies: Promise<number>[] = [];
  while (elapsed() < Number(seconds)) {
    const sent = performance.now();
    const move = inventory.move(id, { ...own, x: replies.length % 2, y: 1 }, { from: own });
    replies.push(move.then(value).then(() => performance.now() - sent));
    await sleep(MOVE_EVERY_MS);
  }
  return Promise.all(replies);
}

const report = await (role === "player" ? play() : flood());
if (connection.connection.isOpen) await connection.leave();
process.send?.(report, () => process.disconnect?.());

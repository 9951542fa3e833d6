// What patches and joins cost, as a room grows and when nothing happens in it.
import assert from "node:assert/strict";
import type { Client, Room } from "colyseus";
import type { Item } from "../../src/entries/server.ts";
import { median, must, race } from "../measure.ts";
import { atMost, noAim, type Row, type Table, time } from "../report.ts";
import { cpuOf, crowdFor } from "./crowd.ts";
import { GRID } from "./load.ts";
import { type BareRoom, bareRoom, listen, type OurRoom, ourRoom } from "./rooms.ts";
import { countSent } from "./wire.ts";

const TICK_MICROSECONDS = 50_000;

/** The median microseconds of the room's own next patches, each after a change. */
async function timePatches(room: Room, count: number, change: (patch: number) => void = () => {}): Promise<number> {
  const times: number[] = [];
  const { broadcastPatch } = room;
  await new Promise<void>((resolve) => {
    room.broadcastPatch = () => {
      change(times.length);
      const start = performance.now();
      const changed = broadcastPatch.call(room);
      if (times.push(1000 * (performance.now() - start)) === count) resolve();
      return changed;
    };
  });
  room.broadcastPatch = broadcastPatch;
  return median(times);
}

export async function idle(): Promise<Row[]> {
  const url = await listen();
  const spots = new Map<string, { x: number; y: number }>();
  const position = ({ sessionId }: Client): { x: number; y: number } => {
    if (!spots.has(sessionId)) spots.set(sessionId, { x: 10 * (spots.size % 20), y: spots.size / 2 });
    return spots.get(sessionId) as { x: number; y: number };
  };
  const measure = async (room: Room): Promise<{ tick: number; warm: number; size: number }> => {
    const crowd = crowdFor(url, room);
    await crowd.join(200);
    // This also has the code compiled, as it is in a room that has run for some minutes.
    const [warm] = await race((times) => {
      for (let left = times; left > 0; left--) room.broadcastPatch();
    });
    await timePatches(room, 20);
    const sent = countSent(room);
    const result = { tick: await timePatches(room, 101), warm, size: sent.take() };
    room.broadcast("counted");
    assert.ok(sent.take() > 0);
    await crowd.leave();
    return result;
  };
  const bare = await measure(await bareRoom());
  const beside = `A 50 ms tick. A bare room: ${time(bare.tick)}`;
  const rows: Row[] = [];
  for (const world of [undefined, { save: false, position, reach: 2, sight: 30 } as const]) {
    const { tick, warm, size } = await measure(await ourRoom({ world }));
    const { result, aim, met } = atMost(0.2, (100 * tick) / TICK_MICROSECONDS, "%");
    const work = `A tick of 200 idle players${world ? ", in a world" : ""}`;
    rows.push({
      work,
      ours: `${time(tick)}, ${size} B`,
      beside,
      result,
      aim: `${aim}, and 0 B`,
      met: met && size === 0,
    });
    rows.push({
      work: "The same, with no pause between ticks",
      ours: time(warm),
      beside: `A bare room: ${time(bare.warm)}`,
      ...noAim((100 * warm) / TICK_MICROSECONDS, "%"),
    });
  }
  return rows;
}

export function moveOneEach({ clients, plugins: { inventory } }: OurRoom): (patch: number) => void {
  const firsts = clients.map((client) => inventory.items(inventory.player(client).id).at(-1) as Item);
  return (patch) => {
    for (const { id, place } of firsts)
      must(inventory.move(id, { ...place, x: patch % GRID.w, y: GRID.h - 1, slot: undefined }));
  };
}

export function setOneEach({ state }: BareRoom): (patch: number) => void {
  return (patch) => {
    for (const { items } of state.inventories.values()) items.get("1.0")?.assign({ x: 1 + (patch % GRID.w) });
  };
}

export async function growth(): Promise<Table> {
  const url = await listen();
  const sizes = [10, 100, 200, 500];
  const measure = async <Kind extends Room>(
    room: Kind,
    change: (room: Kind) => (patch: number) => void,
    upTo = sizes,
  ) => {
    const crowd = crowdFor(url, room);
    const results: { patch: string; join: string }[] = [];
    for (const players of upTo) {
      await crowd.join(players - 9 - room.clients.length);
      const joins: number[] = [];
      while (room.clients.length < players) joins.push((await cpuOf(() => crowd.join(1))).cpu);
      results.push({ patch: time(await timePatches(room, 41, change(room))), join: time(median(joins)) });
    }
    await crowd.leave();
    return results;
  };
  await measure(await ourRoom(), moveOneEach, [100]);
  const ours = await measure(await ourRoom(), moveOneEach);
  const bare = await measure(await bareRoom(), setOneEach);
  return sizes.map((players, index) => ({
    Players: players,
    Patch: ours[index]?.patch ?? "",
    "Patch, bare room": bare[index]?.patch ?? "",
    Join: ours[index]?.join ?? "",
    "Join, bare room": bare[index]?.join ?? "",
  }));
}

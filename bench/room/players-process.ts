// Players on real sockets, in a process of their own. They use the SDK alone, so that the server is the slower side.
import { setTimeout as sleep } from "node:timers/promises";
import { Client, type Room } from "@colyseus/sdk";
import type { Place } from "../../src/entries/client.ts";
import { shortenRequest } from "../../src/protocol/short-form.ts";
import { type Answer, GRID, ITEMS, type Order, type Pace } from "./load.ts";

type Inventories = Map<string, { items?: Map<string, { x: number; y: number }> }>;
interface State {
  readonly inventories?: Inventories;
  readonly inventory?: State;
}

type Mover = () => Promise<void>;

/** Each call moves the next item to the cell that the last one left. */
function moverOf(room: Room, items: { id: string; place: Place }[]): Mover {
  let free = { ...items[0]?.place, x: GRID.w - 1, y: GRID.h - 1 } as Place;
  let [sent, answered] = [0, 0];
  return async () => {
    const item = items[(sent * 7) % ITEMS] as (typeof items)[number];
    const move = { verb: "move", item: item.id, to: free, from: item.place };
    [item.place, free] = [free, item.place];
    const outcome = await room.request("inventory:request", shortenRequest(move, { seq: ++sent, ack: answered + 1 }));
    if (outcome.ok === false) throw new Error(`A move was refused. ${outcome.message}`);
    answered++;
  };
}

async function join(url: string, roomId: string): Promise<Mover> {
  const room = await new Client(url).joinById(roomId);
  room.onMessage("*", () => {});
  for (;;) {
    await new Promise((resolve) => room.onStateChange.once(resolve));
    const state: State = room.state;
    for (const [parent, { items }] of (state.inventory ?? state).inventories ?? []) {
      if (items?.size !== ITEMS) continue;
      const placeOf = (x: number, y: number): Place => ({ parent, container: "main", x, y, rot: 0 });
      return moverOf(
        room,
        [...items].map(([id, { x, y }]) => ({ id, place: placeOf(x, y) })),
      );
    }
  }
}

async function watch(url: string, roomId: string): Promise<Mover> {
  const room = await new Client(url).joinById(roomId);
  room.onMessage("*", () => {});
  room.serializer.patch = () => [];
  await new Promise((resolve) => room.onStateChange.once(resolve));
  return () => Promise.reject(new Error("A player who only watches cannot move."));
}

async function play(movers: readonly Mover[], pace: Pace, ms: number): Promise<Answer> {
  const times: number[] = [];
  const timed = async (move: Mover): Promise<void> => {
    const start = performance.now();
    await move();
    times.push(performance.now() - start);
  };
  const start = performance.now();
  const running: Promise<void>[] = [];
  if ("underWay" in pace) {
    const keepAsking = async (move: Mover): Promise<void> => {
      while (performance.now() < start + ms) await timed(move);
    };
    for (let lane = 0; lane < pace.underWay; lane++) running.push(...movers.map(keepAsking));
  } else {
    const gapMs = 1000 / (pace.perSecond * movers.length);
    for (let index = 0; index * gapMs < ms; index++) {
      const earlyMs = start + index * gapMs - performance.now();
      if (earlyMs > 0) await sleep(earlyMs);
      running.push(timed(movers[index % movers.length] as Mover));
    }
  }
  await Promise.all(running);
  return times;
}

const movers: Mover[] = [];
process.on("disconnect", () => process.exit());
process.on("message", async (order: Order) => {
  if (order.type === "play") return void process.send?.(await play(movers, order.pace, order.ms));
  for (let left = order.players; left > 0; left -= 10) {
    const joining = Array.from({ length: Math.min(10, left) }, () =>
      ({ join, watch })[order.type](order.url, order.roomId),
    );
    movers.push(...(await Promise.all(joining)));
  }
  process.send?.([]);
});

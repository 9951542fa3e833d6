// The CPU for a patch in which much has changed, socket writes included: the game's own entities, or everybody's items.

import { setTimeout as sleep } from "node:timers/promises";
import { Encoder, schema, t } from "@colyseus/schema";
import { matchMaker, Room } from "colyseus";
import { inventoryField } from "../../src/entries/server.ts";
import { median, PAUSED } from "../measure.ts";
import { atMost, noAim, type Row, time } from "../report.ts";
import { cpuOf, crowdFor } from "./crowd.ts";
import { moveOneEach, setOneEach } from "./patches.ts";
import { bareRoom, listen, ourRoom } from "./rooms.ts";

const [WARM_UP, PATCHES] = [20, 31];
/** Long enough for the players to read a patch. */
const PAUSE_MS = 20;

const Entity = schema({ x: t.float32(), y: t.float32() });
const PlainState = schema({ entities: t.map(Entity) });
const StateWithField = PlainState.extend({ inventory: inventoryField() });

type Side = readonly [Room, change: (patch: number) => void];

/** The median microseconds for each room's patch. The rooms take turns. */
async function patchInTurns(...sides: Side[]): Promise<number[]> {
  const times = sides.map((): number[] => []);
  for (const [room] of sides) room.patchRate = PAUSED;
  for (let patch = 0; patch < WARM_UP + PATCHES; patch++) {
    for (const [index, [room, change]] of sides.entries()) {
      change(patch);
      await sleep(PAUSE_MS);
      times[index]?.push((await cpuOf(async () => room.broadcastPatch())).cpu);
    }
  }
  return times.map((each) => median(each.slice(WARM_UP)));
}

function withEntities(room: Room, state: InstanceType<typeof PlainState>): Side {
  for (let index = 0; index < 1000; index++) state.entities.set(`e${index}`, new Entity({ x: index, y: 0 }));
  room.state = state;
  const move = (): void => {
    for (const entity of state.entities.values()) [entity.x, entity.y] = [entity.x + 0.5, entity.y + 0.25];
  };
  return [room, move];
}

async function gamePatch(url: string): Promise<Row> {
  matchMaker.defineRoomType("plain", class extends Room {});
  const plain = matchMaker.getLocalRoomById((await matchMaker.createRoom("plain", {})).roomId);
  const sides = [withEntities(await ourRoom(), new StateWithField()), withEntities(plain, new PlainState())];
  const crowds = sides.map(([room]) => crowdFor(url, room));
  for (const crowd of crowds) await crowd.watch(200);
  const [ours = 0, without = 0] = await patchInTurns(...sides);
  for (const crowd of crowds) await crowd.leave();
  return {
    work: "A game's own patch: 200 players, 1,000 moving entities",
    ours: time(ours),
    beside: `No plugin and no views: ${time(without)}`,
    ...atMost(1.2, ours / without, "× the time"),
  };
}

async function everybodyMoves(url: string): Promise<Row[]> {
  const [room, small, bare] = [await ourRoom(), await ourRoom(), await bareRoom()];
  const crowds = [room, small, bare].map((each) => crowdFor(url, each));
  for (const [index, crowd] of crowds.entries()) await crowd.watch(index === 1 ? 100 : 500);
  const [ours = 0, few = 0, views = 0] = await patchInTurns(
    [room, moveOneEach(room)],
    [small, moveOneEach(small)],
    [bare, setOneEach(bare)],
  );
  for (const crowd of crowds) await crowd.leave();
  return [
    {
      work: "A patch in which 500 players have each moved an item",
      ours: time(ours),
      beside: `Plain Colyseus views: ${time(views)}`,
      ...atMost(0.4, ours / views, "× the time"),
    },
    {
      work: "The same, for each player",
      ours: time(ours / 500),
      beside: `Among 100: ${time(few / 100)}`,
      ...noAim(ours / 5 / few, "× the time"),
    },
  ];
}

export async function busyPatches(): Promise<Row[]> {
  // The entities outgrow the default, and Colyseus would say so.
  Encoder.BUFFER_SIZE = 32 * 1024;
  const url = await listen();
  return [await gamePatch(url), ...(await everybodyMoves(url))];
}

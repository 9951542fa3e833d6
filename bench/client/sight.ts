// What a patch costs a client that sees many things, of which few have changed.
import { must, race } from "../measure.ts";
import type { Table } from "../report.ts";
import { catalogOf, kindOf } from "./goods.ts";
import { Entity, startGame, startSession } from "./session.ts";
import { beside, besideSdk, counted } from "./table.ts";

const HERE = { x: 0, y: 0 };

async function ground(count: number): Promise<Table> {
  const world = { save: false, reach: 2, sight: 100, maxItems: 20_000, position: () => HERE } as const;
  const game = await startGame({ catalog: catalogOf(), world });
  const add = (index: number): string =>
    must(game.plugin.world.addItem({ kind: kindOf(index), position: { x: index % 50, y: index % 47 } }))[0]?.id ?? "";
  const ids = Array.from({ length: count }, (_, index) => add(index));
  const { inventory, patches } = await startSession(game);
  const map = new Map(inventory.worldItems().map((item) => [item.id, item]));
  const lookUp = (get: (id: string) => unknown) => (times: number) => {
    for (let turn = 0; turn < times; turn++) if (!get(ids[turn % count] as string)) throw new Error("Not in sight.");
  };
  const [ours, theirs] = await race(
    lookUp((id) => inventory.worldItem(id)),
    lookUp((id) => map.get(id)),
  );
  const among = `One item comes into sight among ${counted(count)}`;
  const unread = await patches(30, add);
  inventory.subscribe(() => inventory.worldItems());
  return [
    besideSdk(among, unread),
    besideSdk(`${among}, and \`worldItems()\` is read`, await patches(30, add)),
    beside(`\`worldItem(id)\` among ${counted(count)}`, ours, "a `Map`", theirs),
  ];
}

async function crowd(players: number, entities: number): Promise<Table[number]> {
  const game = await startGame({ catalog: catalogOf() });
  const others = await Promise.all(Array.from({ length: players }, game.join));
  for (const { serializer } of others) serializer.patch = () => [];
  for (const client of game.room.clients) {
    must(game.plugin.add("hat", { parent: game.plugin.player(client).id, container: "worn" }));
  }
  for (let index = 0; index < entities; index++) game.room.state.entities.set(`${index}`, new Entity({ x: -1 }));
  const { patches } = await startSession(game);
  const times = await patches(50, (turn) => {
    for (const entity of game.room.state.entities.values()) entity.x = turn;
  });
  return besideSdk(`The game moves ${counted(entities)} entities, with ${players} players' gear in sight`, times);
}

export async function sight(): Promise<Table> {
  return [
    ...(await ground(20)),
    ...(await ground(1000)),
    ...(await ground(10_000)),
    await crowd(4, 20),
    await crowd(100, 1000),
  ];
}

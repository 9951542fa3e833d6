// A search and a purchase on PostgreSQL, in a small market and a large one.
import { Client } from "@colyseus/sdk";
import pg from "pg";
import { postgresStore } from "../../src/entries/postgres.ts";
import type { Listing } from "../../src/entries/server.ts";
import { launchPostgres } from "../../test/servers/support/launch.ts";
import { median, must } from "../measure.ts";
import { atMost, type Row, round, time } from "../report.ts";
import { listen, ourRoom } from "./rooms.ts";

const SIZES = [1000, 1_000_000];
const [KINDS, PRICES, PER_SELLER, PAGE] = [20, 60, 10, 20];
const [WARM_UP, ROUNDS] = [50, 200];
const WORKS = ["A search for a kind's cheapest 20", "A page of 20 from the middle of a family", "A purchase"];

/** Copies the rows of one real listing, each time with other ids, another seller, a kind and a price. */
async function fill(pool: pg.Pool, schema: string, { id, item }: Listing, size: number): Promise<void> {
  const [escrow] = id.split("~");
  const price = `(1 + (n / ${KINDS}) * 37 % ${PRICES})`;
  const replacements = [
    [escrow, "'e' || lpad(n::text, 7, '0')"],
    [item.id, "'i' || lpad(n::text, 7, '0')"],
    ["player:model", `'player:s' || lpad((n / ${PER_SELLER})::text, 6, '0')`],
    ["goods/0", `'goods/' || n % ${KINDS}`],
    ['"price":59', `'"price":' || ${price}`],
    ['"payout":59', `'"payout":' || ${price}`],
    [",59000000]", `',' || ${price} || '000000]'`],
  ];
  const text = (column: string): string =>
    replacements.reduce((sql, [from, to]) => `replace(${sql}, '${from}', ${to})`, column);
  const copy = (table: string, columns: string, where = "key LIKE 'player:model/parcel:%'"): Promise<unknown> =>
    pool.query(`
      WITH model AS MATERIALIZED (SELECT * FROM ${schema}.inventory_${table} WHERE ${where})
      INSERT INTO ${schema}.inventory_${table} SELECT ${columns} FROM generate_series(1, ${size - 1}) AS n, model`);
  const texts = (...columns: string[]): string => columns.map(text).join(", ");
  await copy("inventories", texts("id", "key", "data"));
  await copy(
    "items",
    `${texts("id", "key", "inventory", "kind")}, version, quantity, ${text("place")}, state, created_at, updated_at`,
  );
  await copy("grants", `${texts("key", "id", "data")}, at, claimed_at`, "key = 'player:model'");
  await copy(
    "index_entries",
    `${text("name")}, CASE WHEN rank = 59000000 THEN ${price} * 1000000 ELSE rank END, ${texts("id", "key")}, until`,
  );
}

/** Resolves with a function that times each of `WORKS` once, in microseconds. */
async function marketOf(sdk: Client, pool: pg.Pool, size: number): Promise<(turn: number) => Promise<number[]>> {
  const [schema, owners] = [`market_${size}`, ["model", "buyer"]];
  const room = await ourRoom({
    store: postgresStore(pool, { schema }),
    template: "empty",
    owner: () => owners.shift(),
    market: { currency: "ammo", searchesPerSecond: Infinity },
  });
  const { inventory } = room.plugins;
  const join = async () => inventory.player((await sdk.joinById(room.roomId)).sessionId);
  const [seller, { market, id: parent }] = [await join(), await join()];
  const [item] = must(inventory.add("goods/0", { parent: seller.id }));
  await fill(pool, schema, must(await seller.market.list(item?.id ?? "", { price: 59 })), size);

  return async (turn) => {
    const times: number[] = [];
    const timed = async <T>(work: () => Promise<T>): Promise<T> => {
      const start = performance.now();
      return work().finally(() => times.push(1000 * (performance.now() - start)));
    };
    const cursor = `${1 + (turn % (PRICES - 10))}000000:e${String(Math.floor(Math.random() * size)).padStart(7, "0")}`;
    const first = must(await timed(() => market.search({ filter: `goods/${turn % KINDS}` }))).listings;
    const later = must(await timed(() => market.search({ filter: "goods", cursor }))).listings;
    if (first.length < PAGE || later.length < PAGE)
      throw new Error("A page was short, and so quicker than it should be.");
    const { id, price } = later[turn % PAGE] as Listing;
    must(inventory.add("ammo", { parent }, { quantity: price }));
    must(await inventory.saved());
    must(await timed(() => market.buy(id, { price })));
    must(inventory.clear({ parent }));
    must(await inventory.saved());
    return times;
  };
}

export async function market(): Promise<Row[]> {
  const [sdk, pool] = [new Client(await listen()), new pg.Pool({ connectionString: (await launchPostgres()).url })];
  const sides: { measure: Awaited<ReturnType<typeof marketOf>>; times: number[][] }[] = [];
  for (const size of SIZES) sides.push({ measure: await marketOf(sdk, pool, size), times: [] });
  await pool.query("ANALYZE");
  await pool.query("CHECKPOINT");
  for (let turn = 0; turn < WARM_UP + ROUNDS; turn++)
    for (const { measure, times } of sides) times.push(await measure(turn));
  return WORKS.map((work, index) => {
    const [small = 0, large = 0] = sides.map(({ times }) =>
      median(times.slice(WARM_UP).map((each) => each[index] as number)),
    );
    return {
      work: `${work}, among ${round(SIZES[1] as number)} listings`,
      ours: time(large),
      beside: `Among ${round(SIZES[0] as number)}: ${time(small)}`,
      ...atMost(2, large / small, "× the time"),
    };
  });
}

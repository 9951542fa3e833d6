// What rooms ask of the store: while their players fire, and while nothing happens.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import pg from "pg";
import { postgresStore } from "../../src/entries/postgres.ts";
import { type InventoryStore, memoryStore } from "../../src/entries/server.ts";
import { sqliteStore } from "../../src/entries/sqlite.ts";
import { launchPostgres } from "../../test/servers/support/launch.ts";
import { temporaryFolder } from "../data.ts";
import { must } from "../measure.ts";
import { atMost, type Row, round } from "../report.ts";
import { crowdFor } from "./crowd.ts";
import { listen, type OurRoom, ourRoom } from "./rooms.ts";

const PLAYERS = 20;
const ROUNDS_A_SECOND = 10;
const PATCHES_A_SECOND = 20;

/** Each call has the next player spend a round, from a new magazine if need be. */
function firing({ plugins: { inventory } }: OurRoom): () => void {
  const places = inventory.players().map((player) => ({ parent: player.inventory }));
  let shots = 0;
  return () => {
    const own = places[shots++ % PLAYERS] as { parent: string };
    if (inventory.count(own.parent, "ammo") === 0) must(inventory.add("ammo", own, { quantity: 30 }));
    must(inventory.spend("ammo", own));
  };
}

/** Closes the room after the work. */
async function withPlayers<T>(url: string, store: InventoryStore, work: (room: OurRoom) => Promise<T>): Promise<T> {
  const room = await ourRoom({ store });
  const crowd = crowdFor(url, room);
  await crowd.join(PLAYERS);
  return work(room).finally(() => crowd.leave());
}

async function commits(url: string): Promise<Row> {
  const SECONDS = 3;
  const store = sqliteStore(join(temporaryFolder(), "bench.db"));
  const [ours = 0, awaited = 0] = await withPlayers(url, store, async (room) => {
    const [{ inventory }, fire, rates] = [room.plugins, firing(room), [] as number[]];
    for (const waits of [false, true]) {
      const before = inventory.stats().saves;
      const timer = setInterval(
        () => {
          fire();
          if (waits) void inventory.saved();
        },
        1000 / (PLAYERS * ROUNDS_A_SECOND),
      );
      await sleep(1000 * SECONDS);
      clearInterval(timer);
      rates.push((inventory.stats().saves - before) / SECONDS);
    }
    return rates;
  });
  return {
    work: `Commits a second, while ${PLAYERS} players fire`,
    ours: round(ours),
    beside: `Waiting for each: ${round(awaited)}`,
    ...atMost(1, ours / PATCHES_A_SECOND, " a patch"),
  };
}

interface Database {
  readonly store: InventoryStore;
  /** Its bytes, after the upkeep that the database does by itself about once a minute. */
  size(): Promise<number>;
}

function newSqlite(): Database {
  const path = join(temporaryFolder(), "bench.db");
  const store = sqliteStore(path);
  const size = new DatabaseSync(path).prepare(
    "SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size",
  );
  return { store, size: async () => Number(size.get()?.bytes) };
}

function newPostgres(pool: pg.Pool, schema: string): Database {
  const total = "SELECT sum(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables WHERE schemaname = $1";
  return {
    store: postgresStore(pool, { schema }),
    async size() {
      await pool.query("VACUUM");
      return Number((await pool.query(total, [schema])).rows[0].bytes);
    },
  };
}

/**
 * Plays some minutes as fast as the database allows. The rest of the hour is taken to grow as their second half did,
 * as PostgreSQL first fills the space that it then uses again.
 */
function megabytesInHour(url: string, { store, size }: Database, minutes: number): Promise<number> {
  return withPlayers(url, store, async (room) => {
    const [fire, sizes] = [firing(room), [await size()]];
    for (let minute = 0; minute < minutes; minute++) {
      for (let patch = 0; patch < 60 * PATCHES_A_SECOND; patch++) {
        for (let shot = 0; shot < (PLAYERS * ROUNDS_A_SECOND) / PATCHES_A_SECOND; shot++) fire();
        must(await room.plugins.inventory.saved());
      }
      sizes.push(await size());
    }
    const [first = 0, middle = 0, last = 0] = [sizes[0], sizes[minutes / 2], sizes[minutes]];
    return (last - first + ((last - middle) / (minutes / 2)) * (60 - minutes)) / 1e6;
  });
}

export async function saves(): Promise<Row[]> {
  const url = await listen();
  const pool = new pg.Pool({ connectionString: (await launchPostgres()).url });
  const rows = [await commits(url)];
  for (const [name, open] of Object.entries({ SQLite: newSqlite, PostgreSQL: newPostgres })) {
    const [merging, plain] = [open(pool, "merging"), open(pool, "plain")];
    const store: InventoryStore = { ...plain.store, save: (save) => plain.store.save({ ...save, merge: undefined }) };
    const [ours, unmerged] = [
      await megabytesInHour(url, merging, 10),
      await megabytesInHour(url, { ...plain, store }, 2),
    ];
    rows.push({
      work: `The same: growth of ${name} in the first hour`,
      ours: `${round(ours)} MB`,
      beside: `Without merging: ${round(unmerged)} MB`,
      ...atMost(25, ours, " MB"),
    });
  }
  return rows;
}

export async function polls(): Promise<Row[]> {
  const [ROOMS, POLLS, POLL_MS] = [1000, 4, 1000];
  const [sdk, inner] = [new Client(await listen()), memoryStore()];
  let queries = 0;
  const store: InventoryStore = {
    ...inner,
    waitingGrants(keys) {
      queries++;
      return inner.waitingGrants(keys);
    },
  };
  const results: number[] = [];
  for (const storeOfRoom of [() => store, () => ({ ...store })]) {
    const rooms: OurRoom[] = [];
    while (rooms.length < ROOMS) {
      const room = await ourRoom({ store: storeOfRoom(), template: "empty", saving: { grantPollMs: POLL_MS } });
      // Their patches would slow the joins of the rest.
      room.patchRate = 1000;
      await sdk.joinById(room.roomId);
      rooms.push(room);
    }
    await sleep(POLL_MS);
    const before = queries;
    await sleep(POLLS * POLL_MS);
    results.push((queries - before) / POLLS);
    await Promise.all(rooms.map((room) => room.disconnect()));
  }
  const [ours = 0, apart = 0] = results;
  const work = `Queries for one poll of ${round(ROOMS)} idle rooms`;
  return [{ work, ours: round(ours), beside: `With a store each: ${round(apart)}`, ...atMost(1, ours, "") }];
}

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { postgresStore } from "colyseus-inventory/postgres";
import { storeContract } from "colyseus-inventory/testing";
import pg from "pg";
import { ALICE, grant, item, itemIds, roomHolding } from "../../src/testing/contract/fixtures.ts";
import { launchPgBouncer, launchPostgres, queryPostgres } from "./support/launch.ts";
import { perTest } from "./support/per-test.ts";

describe("postgresStore among other servers", () => {
  if (process.env.POSTGRES_URL) {
    console.warn("POSTGRES_URL is set, so the tests that start a standby or PgBouncer are left out.");
    return;
  }
  const { later } = perTest();
  async function started<Server extends { stop(): unknown }>(launching: Promise<Server>): Promise<Server> {
    const server = await launching;
    later(server.stop);
    return server;
  }
  function poolOn(config: pg.PoolConfig): pg.Pool {
    const pool = new pg.Pool(config);
    later(() => pool.end());
    return pool;
  }

  it("answers no save or grant, nor a repeat of one, until the synchronous standby has it", async () => {
    const { url } = await started(launchPostgres());
    const standby = await started(launchPostgres({ standbyOf: url }));
    const until = async (rows: string): Promise<void> => {
      while (!(await queryPostgres(url, rows)).rowCount) await sleep(20);
    };
    await queryPostgres(url, "ALTER SYSTEM SET synchronous_standby_names = '*'");
    await queryPostgres(url, "SELECT pg_reload_conf()");
    await until("SELECT FROM pg_stat_replication WHERE sync_state = 'sync'");
    const options = "-c statement_timeout=1000 -c client_min_messages=error";
    const store = postgresStore(poolOn({ connectionString: url, options }));
    const save = (await roomHolding(store, ALICE)).build(1, { inserted: [item("a")] });
    await standby.stop();

    const WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
    for (const call of [() => store.save(save), () => store.addGrant(grant("a"))]) {
      for (const [end, pastTimeout] of [
        ["cancel", "AND query_start < now() - interval '1.2 s'"],
        ["terminate", ""],
        ["cancel", ""],
      ]) {
        await Promise.all([assert.rejects(call), until(`SELECT pg_${end}_backend(pid) ${WAITING} ${pastTimeout}`)]);
      }
    }
    const answers = Promise.all([store.save(save), store.addGrant(grant("a"))]);
    await standby.start();
    assert.deepEqual(await answers, [{ status: "saved" }, false]);
    await queryPostgres(standby.url, "SELECT pg_promote()");
    const promoted = postgresStore(poolOn({ connectionString: standby.url }));
    assert.deepEqual([await itemIds(promoted), await promoted.waitingGrants([ALICE])], [["a"], [grant("a")]]);
  });

  it("gives advice that works behind PgBouncer, and keeps the contract there", async () => {
    const { url } = await started(launchPostgres());
    await queryPostgres(url, "CREATE ROLE game LOGIN; GRANT CREATE ON DATABASE postgres TO game");
    await queryPostgres(url, "ALTER DATABASE postgres SET synchronous_commit = off");
    const bouncer = await started(launchPgBouncer(url));
    const pool = poolOn({ connectionString: bouncer.url });
    const refusal = await postgresStore(pool).openRoom().catch(String);
    await pool.query(refusal.match(/Run (.*) as the game's role/)?.[1] as string);
    await bouncer.stop();
    await bouncer.start();
    let schemas = 0;
    for (const { run } of storeContract(() => postgresStore(pool, { schema: `test_${schemas++}` }))) await run();
  });
});

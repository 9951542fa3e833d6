// Real servers, each started on first use and shared by the whole run. A missing one fails the test that wanted it.
import { launchMongo, launchPostgres, launchRedis, queryPostgres, reach, type Server, withMongo } from "./launch.ts";
import { startProxy } from "./proxy.ts";

function onFirstUse<T>(start: () => Promise<T>): () => Promise<T> {
  let started: Promise<T> | undefined;
  return () => {
    started ??= start();
    return started;
  };
}

async function given(variable: string, probe: (url: string) => Promise<unknown>): Promise<string | undefined> {
  const url = process.env[variable];
  if (!url) return undefined;
  await probe(url).catch((cause) => {
    throw new Error(`The server of ${variable} does not answer.`, { cause });
  });
  return url;
}

// A server that is not ours to stop is reached through a proxy, which is.

export const postgresServer = onFirstUse<Server>(async () => {
  const url = await given("POSTGRES_URL", (url) => queryPostgres(url, "SELECT 1"));
  return url ? startProxy(url) : launchPostgres();
});

export const mongoServer = onFirstUse<Server>(async () => {
  const url = await given("MONGODB_URL", (url) => withMongo(url, (client) => client.db().command({ ping: 1 })));
  return url ? startProxy(url) : launchMongo();
});

export const postgresUrl = async (): Promise<string> => (await postgresServer()).url;
export const mongoUrl = async (): Promise<string> => (await mongoServer()).url;
export const redisUrl = onFirstUse(async () => (await given("REDIS_URL", reach)) ?? (await launchRedis()).url);

import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { MongoClient } from "mongodb";
import pg from "pg";
import { temporaryFolder } from "./clean-up.ts";
import { findProgram, freePort, type Launch, ServerProcess } from "./server-process.ts";

export interface Server {
  readonly url: string;
  /** Stops it as a crash would. */
  stop(): unknown;
  start(): unknown;
}

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
/** Where .ci/install-servers puts it. */
const CONDA_MONGO = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "colyseus-inventory", "mongodb");

async function launch(url: string, how: Launch): Promise<Server> {
  const server = new ServerProcess(how);
  await server.start();
  return { url, stop: () => server.stop(), start: () => server.start() };
}

export async function queryPostgres(url: string, text: string): Promise<pg.QueryResult> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  try {
    await client.connect();
    return await client.query(text);
  } finally {
    await client.end();
  }
}

export async function withMongo<T>(url: string, work: (client: MongoClient) => Promise<T>): Promise<T> {
  const client = new MongoClient(url, { serverSelectionTimeoutMS: 5000 });
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

export async function reach(url: string): Promise<void> {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port || 6379), hostname);
  await once(socket, "connect").finally(() => socket.destroy());
}

export function postgresProgram(name: string): string {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = versions.sort((a, b) => Number(b) - Number(a)).map((name) => join(DEBIAN_POSTGRES, name, "bin"));
  return findProgram(name, "POSTGRES_URL", folders);
}

/** A new folder, and a user to run in it: PostgreSQL and PgBouncer refuse to run as root. */
function unprivileged(name: string): { cwd: string; uid?: number; gid?: number } {
  const cwd = temporaryFolder(name);
  const idOfNobody = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  return { ...user, cwd };
}

/** With `standbyOf`, a streaming replica of that server. */
export async function launchPostgres({ standbyOf = "" } = {}): Promise<Server> {
  const options = unprivileged("postgres");
  const [program, ...flags] = standbyOf
    ? ["pg_basebackup", "-d", standbyOf, "-R", "-c", "fast"]
    : ["initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale"];
  await promisify(execFile)(postgresProgram(program as string), ["-D", options.cwd, "--no-sync", ...flags], options);
  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  return launch(url, {
    command: [postgresProgram("postgres"), "-D", options.cwd, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""],
    options,
    signal: "SIGQUIT",
    probe: () => queryPostgres(url, "SELECT 1"),
  });
}

/** In transaction mode, before a server that `launchPostgres` started. Clients may log in as `game`. */
export async function launchPgBouncer(serverUrl: string): Promise<Server> {
  const [options, port] = [unprivileged("pgbouncer"), await freePort()];
  const settings = `[databases]
postgres = host=127.0.0.1 port=${new URL(serverUrl).port} user=game
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
`;
  writeFileSync(join(options.cwd, "pgbouncer.ini"), settings);
  const url = `postgres://game@127.0.0.1:${port}/postgres`;
  return launch(url, {
    command: [findProgram("pgbouncer", "POSTGRES_URL", ["/usr/sbin"]), "pgbouncer.ini"],
    options,
    signal: "SIGKILL",
    probe: () => queryPostgres(url, "SELECT 1"),
  });
}

function mongodCommand(): [string, ...string[]] {
  const mongod = findProgram("mongod", "MONGODB_URL", [join(CONDA_MONGO, "bin")]);
  if (process.arch === "x64" || !mongod.startsWith(CONDA_MONGO)) return [mongod];
  // conda-forge builds it for x86-64 only.
  const sysroot = join(CONDA_MONGO, "x86_64-conda-linux-gnu", "sysroot");
  return [findProgram("qemu-x86_64", "MONGODB_URL"), "-cpu", "max", "-L", sysroot, mongod];
}

export async function launchMongo({ replicaSet = true, flags = [] as string[] } = {}): Promise<Server> {
  const port = await freePort();
  const url = `mongodb://127.0.0.1:${port}/?directConnection=true`;
  const settings = ["--dbpath", temporaryFolder("mongodb"), "--bind_ip", "127.0.0.1", "--port", `${port}`];
  settings.push("--nounixsocket", "--wiredTigerCacheSizeGB", "1");
  let initiated = !replicaSet;
  const probe = async (client: MongoClient): Promise<void> => {
    const admin = client.db("admin");
    if (!initiated)
      await admin.command({ replSetInitiate: { _id: "rs", members: [{ _id: 0, host: `127.0.0.1:${port}` }] } });
    initiated = true;
    if (!(await admin.command({ hello: 1 })).isWritablePrimary) throw new Error("It is not the primary yet.");
  };
  return launch(url, {
    command: [...mongodCommand(), ...settings, ...(replicaSet ? ["--replSet", "rs"] : []), ...flags],
    signal: "SIGKILL",
    probe: () => withMongo(url, probe),
  });
}

export async function launchRedis(): Promise<Server> {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  return launch(url, {
    command: [findProgram("redis-server", "REDIS_URL"), "--bind", "127.0.0.1", "--port", `${port}`, "--save", ""],
    options: { cwd: temporaryFolder("redis") },
    signal: "SIGKILL",
    probe: () => reach(url),
  });
}

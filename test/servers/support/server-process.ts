import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAllTests, atExit } from "./clean-up.ts";

const START_MS = 90_000;
const LOG_CHARACTERS = 4000;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Looks in these folders, and then on the PATH. */
export function findProgram(name: string, variable: string, folders: readonly string[] = []): string {
  const all = [...folders, ...(process.env.PATH ?? "").split(delimiter)];
  const found = all.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (!found) throw new Error(`${name} is not installed. Run .ci/install-servers, or set ${variable}.`);
  return found;
}

export interface Launch {
  readonly command: readonly [string, ...string[]];
  readonly options?: SpawnOptions;
  /** Stops it at once, as a crash would. */
  readonly signal: NodeJS.Signals;
  /** Throws until it serves. */
  probe(): Promise<unknown>;
}

/** A server that can be stopped, and started again on the same port and files. */
export class ServerProcess {
  readonly #launch: Launch;
  #child: ChildProcess | undefined;

  constructor(launch: Launch) {
    this.#launch = launch;
    afterAllTests(() => this.stop());
    atExit(() => this.#child?.kill(launch.signal));
  }

  async start(): Promise<void> {
    const { command, options, probe } = this.#launch;
    const child = spawn(command[0], command.slice(1), { ...options, stdio: ["ignore", "pipe", "pipe"] });
    await once(child, "spawn");
    this.#child = child;
    child.once("exit", () => {
      this.#child = undefined;
    });
    let log = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (text) => {
        log = (log + text).slice(-LOG_CHARACTERS);
      });
    }
    for (const deadline = Date.now() + START_MS; ; await sleep(100)) {
      try {
        await probe();
        return;
      } catch (cause) {
        if (!this.#child || Date.now() > deadline) throw new Error(`${command[0]} did not start:\n${log}`, { cause });
      }
    }
  }

  async stop(): Promise<void> {
    if (!this.#child) return;
    const exited = once(this.#child, "exit");
    this.#child.kill(this.#launch.signal);
    await exited;
  }
}

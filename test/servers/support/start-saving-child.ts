import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { StoreConfig } from "./stores.ts";

export interface SavingChild {
  readonly process: ChildProcess;
  readonly room: string;
  /** The child's next message. */
  answer(): Promise<unknown>;
  kill(): Promise<void>;
}

export async function startSavingChild(config: StoreConfig): Promise<SavingChild> {
  const child = fork(new URL("./saving-child.ts", import.meta.url), [JSON.stringify(config)], {
    execArgv: ["--conditions=colyseus-inventory-source", "--expose-gc"],
  });
  const exited = once(child, "exit");
  const answer = async (): Promise<unknown> => {
    const early = exited.then(() => Promise.reject(new Error("The child ended without an answer.")));
    return (await Promise.race([once(child, "message"), early]))[0];
  };
  const kill = async (): Promise<void> => {
    child.kill("SIGKILL");
    await exited;
  };
  return { process: child, room: (await answer()) as string, answer, kill };
}

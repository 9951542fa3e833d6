import type { Worker } from "node:worker_threads";
import { inSlices, type Job } from "../../slices.ts";
import type { Calls } from "./calls.ts";
import { identityOf } from "./shared.ts";
import { startWorker } from "./start-worker.ts";
import type { Answer, Question, RowsJson, WorkerData } from "./worker.ts";

interface Pending {
  resolve(json: string | RowsJson | undefined): void;
  reject(error: Error): void;
}

function* parseRows(json: RowsJson): Job<object> {
  const rows = { inventories: [] as unknown[], items: [] as unknown[] };
  for (const table of ["inventories", "items"] as const) {
    for (const list of json[table]) {
      const parsed: unknown[] = JSON.parse(list);
      rows[table].push(...parsed);
      yield parsed.length;
    }
  }
  return rows;
}

/** The main thread's end of the worker. It starts one on demand, so a worker that dies costs only its pending calls. */
export class Thread {
  readonly #path: string;
  readonly #identity: string | undefined;
  /** Oldest first, which is the order of the answers. */
  readonly #pending: Pending[] = [];
  #worker: Worker | undefined;
  #latest: Promise<unknown> | undefined;
  #closing: Promise<void> | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#identity = identityOf(path);
  }

  async call<Name extends keyof Calls>(
    name: Name,
    ...parameters: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    const answer = new Promise<string | RowsJson | undefined>((resolve, reject) => {
      this.#send({ name, json: JSON.stringify(parameters) });
      this.#pending.push({ resolve, reject });
    });
    this.#latest = answer;
    const json = await answer;
    if (typeof json === "object") return (await inSlices(parseRows(json))) as ReturnType<Calls[Name]>;
    return json && JSON.parse(json);
  }

  /** Resolves when the calls made so far have ended. */
  async drained(): Promise<void> {
    await this.#latest?.catch(() => {});
  }

  /** Calls that were already made are answered first. Make no more. */
  close(): Promise<void> {
    this.#closing ??= new Promise((resolve) => {
      if (!this.#worker) return resolve();
      this.#worker.once("exit", () => resolve());
      this.#send("close");
    });
    return this.#closing;
  }

  #send(question: Question): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage(question);
    this.#worker.ref();
  }

  #start(): Worker {
    const workerData: WorkerData = { path: this.#path, identity: this.#identity };
    // The game's own flags are left out: some, such as --input-type, stop a worker from starting.
    const worker = startWorker({ workerData, execArgv: ["--disable-warning=ExperimentalWarning"] });
    let cause: unknown;
    worker.on("message", (answer: Answer) => {
      const pending = this.#pending.shift();
      if (this.#pending.length === 0 && !this.#closing) worker.unref();
      if ("error" in answer) pending?.reject(new Error(answer.error));
      else pending?.resolve(answer.json);
    });
    worker.on("error", (error) => {
      cause = error;
    });
    worker.on("exit", () => {
      this.#worker = undefined;
      for (const { reject } of this.#pending.splice(0)) {
        reject(new Error(`The SQLite thread for ${this.#path} ended before it answered.`, { cause }));
      }
    });
    return worker;
  }
}

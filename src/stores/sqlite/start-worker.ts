import { Worker, type WorkerOptions } from "node:worker_threads";

/** The build replaces this file with one that holds the worker's code as text, so that a game can bundle the store. */
export function startWorker(options: WorkerOptions): Worker {
  return new Worker(new URL("./worker.ts", import.meta.url), options);
}

// The thread that owns the connection. It answers calls one at a time, in the order they were sent.

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { fatal } from "../save-results.ts";
import type { StoredRows } from "../store.ts";
import { type Calls, createCalls } from "./calls.ts";
import { connect } from "./open.ts";
import { identityOf } from "./shared.ts";

/** Arguments and results cross as JSON, which costs the main thread less than a structured clone of many rows. */
export type Question = { readonly name: keyof Calls; readonly json: string } | "close";
/** A load's rows come as many lists, which the main thread parses in slices. */
export type RowsJson = Readonly<Record<keyof StoredRows, readonly string[]>>;
export type Answer = { readonly json: string | RowsJson | undefined } | { readonly error: string };

export interface WorkerData {
  readonly path: string;
  /** Of the file that the store was made on. */
  readonly identity: string | undefined;
}

const port = parentPort as MessagePort;
const { path, identity } = workerData as WorkerData;
/** SQLite would go on writing to a file that has lost its name, where no restart finds it. */
const isReplaced = (): boolean => identityOf(path) !== identity;
const REPLACED = "The file was replaced or deleted while the game ran. Restart the game.";
const database = isReplaced() ? undefined : connect(path);
const calls = database && createCalls(database, path);

const ROWS_IN_LIST = 250;

function toLists(rows: readonly object[]): string[] {
  return Array.from({ length: Math.ceil(rows.length / ROWS_IN_LIST) }, (_, index) =>
    JSON.stringify(rows.slice(index * ROWS_IN_LIST, (index + 1) * ROWS_IN_LIST)),
  );
}

function answer(name: keyof Calls, json: string): Answer {
  try {
    if (!calls || isReplaced()) {
      if (name === "save") return { json: JSON.stringify(fatal(`${path}: ${REPLACED}`)) };
      if (name === "closeRoom") return { json: undefined };
      throw new Error(REPLACED);
    }
    const result = Reflect.apply(calls[name], undefined, JSON.parse(json));
    if (name !== "load") return { json: JSON.stringify(result) };
    return { json: { inventories: toLists(result.inventories), items: toLists(result.items) } };
  } catch (error) {
    return { error: `SQLite failed in ${name} on ${path}: ${(error as Error).message}` };
  }
}

port.on("message", (question: Question) => {
  if (question === "close") {
    database?.close();
    port.close();
  } else {
    port.postMessage(answer(question.name, question.json));
  }
});

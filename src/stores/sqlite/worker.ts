// The thread that owns the connection. It answers calls one at a time, in the order they were sent.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type Calls, createCalls } from "./calls.ts";
import { connect } from "./open.ts";

/** Arguments and results cross as JSON, which costs the main thread less than a structured clone of many rows. */
export type Question = { readonly name: keyof Calls; readonly json: string } | "close";
export type Answer = { readonly json: string | undefined } | { readonly error: string };

const port = parentPort as MessagePort;
const path = workerData as string;
const database = connect(path);
const calls = createCalls(database);

function answer(name: keyof Calls, json: string): Answer {
  try {
    return { json: JSON.stringify(Reflect.apply(calls[name], undefined, JSON.parse(json))) };
  } catch (error) {
    return { error: `SQLite failed in ${name} on ${path}: ${(error as Error).message}` };
  }
}

port.on("message", (question: Question) => {
  if (question === "close") {
    database.close();
    port.close();
  } else {
    port.postMessage(answer(question.name, question.json));
  }
});

import { format } from "node:util";

let lines: string[] = [];

/** The SDK says this some time after each refused join, which the test has already seen as a rejection. */
const AFTER_REFUSAL = /^Room connection was closed unexpectedly/;

const record = (...parts) => void (AFTER_REFUSAL.test(format(...parts)) || lines.push(format(...parts)));
const ignore = () => {};

/** For the server. Colyseus's decoder and encoder report corruption on the console, so that is recorded too. */
export const logger = { error: record, warn: record, info: ignore, debug: ignore, trace: ignore };

export function recordConsole() {
  Object.assign(console, { error: record, warn: record, info: ignore });
}

/** Returns what was logged since the last call. A test fails if it leaves anything behind. */
export function takeLogs(): string {
  const taken = lines.join("\n");
  lines = [];
  return taken;
}

#!/usr/bin/env node
import { enableCompileCache } from "node:module";
import { format } from "node:util";
import { COULD_NOT_RUN } from "./command.ts";
import { Output } from "./output/output.ts";

const MAX_LOGS = 50;

const { stdout, stderr, env } = process;
const argv = process.argv.slice(2);
const write = stdout.write.bind(stdout);
const io = { stdout: { write, isTTY: stdout.isTTY, columns: stdout.columns }, stderr, env };
const output = new Output(io, argv);
let ending = false;

/** A config may leave a pool open, so the process exits as soon as its output is flushed. */
async function exit(code: number): Promise<never> {
  ending = true;
  await Promise.all([new Promise((done) => write("", done)), new Promise((done) => stderr.write("", done))]);
  process.exit(code);
}

// A closed pipe, as from `head`, does not change the exit code.
for (const stream of [stdout, stderr]) {
  stream.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code === "EPIPE") return;
    ending = true;
    process.exit(COULD_NOT_RUN);
  });
}

// What the config and the package log would otherwise break the JSON on stdout, and carry stored text to the terminal.
stdout.write = stderr.write.bind(stderr);
let logs = 0;
for (const level of ["log", "info", "debug", "warn", "error"] as const) {
  console[level] = (...parts: unknown[]): void => {
    if (++logs <= MAX_LOGS) output.note(format(...parts.map((part) => (part instanceof Error ? part.message : part))));
    if (logs === MAX_LOGS) output.note("Further logs are left out.");
  };
}

process.on("uncaughtException", (error) => void exit(output.fail(error)));
process.on("exit", () => {
  if (ending) return;
  const why = "The config or its store called process.exit, or waits for something that cannot happen.";
  process.exitCode = output.fail(new Error(`The command did not finish. ${why}`));
});

// Compiling its modules is much of a short command. The cache serves only those that are loaded after it is on.
enableCompileCache();
const { run } = await import("./run.ts");
await exit(await run(argv, io));

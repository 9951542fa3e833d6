import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { run } from "../../src/cli/run.ts";
import { temporaryFolder } from "../servers/support/clean-up.ts";

/** Runs a command in this process. A last argument that is an object has `env`, and what the streams claim to be. */
export async function cli(...args) {
  const { env = {}, ...terminal } = typeof args.at(-1) === "object" ? args.pop() : {};
  const written = { stdout: "", stderr: "" };
  const stream = (name) => ({
    ...terminal,
    write(text) {
      written[name] += text;
    },
  });
  const code = await run(args, { stdout: stream("stdout"), stderr: stream("stderr"), env });
  return { code, ...written };
}

/** The JSON that a command prints, with its exit code. */
export async function json(...args) {
  const { code, stdout } = await cli("--json", ...args);
  const answer = JSON.parse(stdout);
  assert.equal(answer.ok, code === 0);
  return { exit: code, ...answer };
}

/** Runs the executable itself. */
export function spawnCli(cwd, args, { main = resolve("src/cli/main.ts"), env = {} } = {}) {
  return new Promise((done) => {
    const options = { cwd, env: { ...process.env, INVENTORY_STORE: "", ...env }, maxBuffer: 2 ** 26 };
    execFile(process.execPath, ["-C", "colyseus-inventory-source", main, ...args], options, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** A new folder with some files. What is not text is written as JSON. */
export function folderWith(files = {}) {
  const folder = temporaryFolder("cli");
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content, null, 1));
  }
  return folder;
}

/** Links packages into a folder, as an install would put them there. */
export function install(folder, names = ["colyseus-inventory", "colyseus", "@colyseus"]) {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const name of names) {
    const source = resolve(name === "colyseus-inventory" ? "." : join("node_modules", name));
    symlinkSync(source, join(folder, "node_modules", name), "junction");
  }
  return folder;
}

/** The options that give commands a catalog, a store, and maybe a `presence` and `saving`, of this process, through a config. */
export function configFor(catalog, store, more = {}) {
  const folder = folderWith({
    "config.mjs": "export const { catalog, store, presence, saving } = globalThis.games.get(import.meta.dirname);",
  });
  globalThis.games ??= new Map();
  globalThis.games.set(realpathSync(folder), { catalog, store: { ...store, durable: true }, ...more });
  return ["--config", join(folder, "config.mjs")];
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { afterTest } from "./server.ts";

/** Saves each script a third of its start. Node checks an entry against its source, so none can be stale. */
const NODE_COMPILE_CACHE = fileURLToPath(new URL("../../node_modules/.cache/node", import.meta.url));

/** Runs a script on this Node and the package's source, until the test ends. */
export function runScript(script: URL, { args = [], env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, ["-C", "colyseus-inventory-source", fileURLToPath(script), ...args], {
    env: { NODE_COMPILE_CACHE, ...process.env, ...env },
    cwd,
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      child.emit("output");
    });
  }
  const exited = once(child, "close");
  const stop = (signal) => child.kill(signal) && exited;
  afterTest(() => stop("SIGKILL"));
  return {
    child,
    exited,
    stop,
    output: () => output,
    /** Resolves with the match once the output has one. */
    async printed(pattern) {
      const died = exited.then(() => "died");
      while (!pattern.test(output)) {
        const event = await Promise.race([once(child, "output"), died]);
        if (event === "died" && !pattern.test(output)) throw new Error(`It ended without ${pattern}:\n${output}`);
      }
      return output.match(pattern);
    },
  };
}

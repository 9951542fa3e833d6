// Does what a guide's reader does: writes each section's files, restarts the server, and types the commands of its `text` blocks.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith, install } from "../cli/support.ts";
import { freePort } from "../project/manual/game-folder.ts";
import { pages, sectionsOf, textOf } from "../project/manual/pages.ts";
import { runScript } from "../support/process.ts";

const KILL = "# Kill the server with kill -9, and start it again.";

/** Each `$` line with the lines below it. A last line that is `KILL` is done while the command runs. */
function commandsIn(blocks) {
  const transcripts = blocks.filter(({ language }) => language === "text").map(({ lines }) => textOf(lines));
  return transcripts
    .flatMap((text) => text.split(/^\$ /m).slice(1))
    .map((text) => {
      const [command, ...lines] = text.trimEnd().split("\n");
      const kills = lines.at(-1) === KILL;
      return { command, kills, output: lines.slice(0, kills ? -1 : undefined).join("\n") };
    });
}

async function emptyGame() {
  const [folder, port] = [install(folderWith({ "package.json": { type: "module" } })), await freePort()];
  let server: ReturnType<typeof runScript> | undefined;
  const game = {
    write(name, text) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text.replaceAll("2567", port));
    },
    type(command) {
      const [program, name, ...args] = command.split(" ");
      const path = program === "npx" && name === "colyseus-inventory" ? resolve("src/cli/main.ts") : join(folder, name);
      const env = { NODE_ENV: undefined, INVENTORY_STORE: undefined, NODE_NO_WARNINGS: "1" };
      const script = runScript(pathToFileURL(path), { args, cwd: folder, env });
      /** Resolves once it has ended well. Colyseus greets whoever imports it with two lines about .env files. */
      const result = async () => {
        assert.deepEqual(await script.exited, [0, null], `${command}\n${script.output()}\n${server.output()}`);
        return script
          .output()
          .replace(/^.*(\.env|injected env).*\n/gm, "")
          .trimEnd();
      };
      return { ...script, result };
    },
    async restart(signal = "SIGTERM") {
      await server?.stop(signal);
      assert.doesNotMatch(server?.output() ?? "", /colyseus-inventory: |TypeError/);
      server = game.type("node server.ts");
      await server.printed(/Listening/);
    },
  };
  return game;
}

/** Resolves with the finished game, still running, and the number of commands whose output was as printed. */
export async function follow(path) {
  const game = await emptyGame();
  let checked = 0;
  for (const { files, blocks } of sectionsOf(pages.find((page) => page.path === path))) {
    for (const [name, lines] of files) game.write(name, textOf(lines));
    const commands = commandsIn(blocks);
    if (commands.length > 0) await game.restart();
    for (const { command, output, kills } of commands) {
      const script = game.type(command);
      if (kills) await script.printed(/\n/).then(() => game.restart("SIGKILL"));
      assert.equal(await script.result(), output, command);
      checked++;
    }
  }
  return { game, checked };
}

// A project laid out like the one that `npm create colyseus-app` makes: tsx runs `src`, each build deletes `build`,
// and Mocha runs with no NODE_ENV.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { freePort } from "../project/manual/game-folder.ts";
import { finishedGame } from "../project/manual/guide.ts";
import { NODE, run, starter, whileServing, writeJson } from "./project.ts";

const scripts = {
  build: "node -e \"fs.rmSync('build', { recursive: true, force: true })\" && tsc",
  test: "mocha -r tsx test/*.test.ts --exit --timeout 15000",
};
const compilerOptions = {
  rootDir: "src",
  outDir: "build",
  target: "esnext",
  module: "nodenext",
  types: ["node"],
  strict: true,
  skipLibCheck: true,
  experimentalDecorators: true,
  useDefineForClassFields: false,
};

const roomTest = (file, name) => `import { Server } from "colyseus";
import { ColyseusTestServer } from "@colyseus/testing";
import { testPlayer } from "colyseus-inventory/testing";
import { ${name} } from "../src/${file}.js";

it("empties a player", async () => {
  const server = new Server({ greet: false });
  server.define("game", ${name});
  await server.listen(2567, "127.0.0.1");
  const colyseus = new ColyseusTestServer(server);
  const room = await colyseus.createRoom("game");
  const { own } = await testPlayer(await colyseus.connectTo(room, { secret: "SECRET" }));
  room.plugins.inventory.clear(own);
  await room.plugins.inventory.saved();
});`;

const GAMES = {
  "Getting started": {
    prefix: "",
    test: roomTest("room", "GameRoom"),
    async write(_folder, write) {
      const { "game.test.ts": _, ...files } = finishedGame();
      for (const [name, text] of Object.entries(files))
        write(name.endsWith(".ts") ? `src/${name}` : name, text.replaceAll('.ts";', '.js";'));
    },
  },
  init: {
    prefix: "inventory-",
    test: roomTest("inventory-room", "InventoryRoom"),
    async write(folder, write) {
      await command(folder, "init");
      for (const name of ["src/inventory-server.ts", "src/inventory-client.ts"])
        write(name, readFileSync(join(folder, name), "utf8"));
    },
  },
};

const command = async (cwd, ...args) => run(cwd, join(await starter(), "node_modules/.bin/colyseus-inventory"), args);

describe("a compiled game", () => {
  for (const [name, game] of Object.entries(GAMES)) {
    it(`from ${name} keeps its players over builds and tests, and commands find them from any folder`, async () => {
      const [folder, port] = [join(await starter(), name), await freePort()];
      const write = (path, text) => {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text.replaceAll("2567", port));
      };
      writeJson(join(folder, "package.json"), { type: "module", scripts, devDependencies: { tsx: "4" } });
      writeJson(join(folder, "tsconfig.json"), { compilerOptions, include: ["src"] });
      write("src/rooms/index.ts", "export {};");
      await game.write(folder, write);
      const [, secret] = readFileSync(join(folder, `src/${game.prefix}client.ts`), "utf8").match(/secret[ =:]+"(.+?)"/);
      write("test/room.test.ts", game.test.replace("SECRET", secret));

      const client = () => run(folder, NODE, [`build/${game.prefix}client.js`]);
      const coinsAfter = async (cwd, ...args) =>
        Number((await whileServing(cwd, args, client)).match(/(\d+) money/)[1]);
      await run(folder, "npm", ["run", "build"]);
      const first = await coinsAfter(folder, `build/${game.prefix}server.js`);
      await run(folder, "npm", ["run", "build"]);
      const stored = () => ["", "-wal"].map((suffix) => readFileSync(join(folder, `inventory.db${suffix}`)));
      const before = stored();
      assert.match(await run(folder, "npm", ["test"]), /1 passing/);
      await run(folder, NODE, [
        "../node_modules/.bin/mocha",
        "-r",
        "tsx",
        "--parallel",
        "--exit",
        "-t",
        "15000",
        "test/*.ts",
      ]);
      assert.deepEqual(stored(), before);
      const second = await coinsAfter(join(folder, "build"), `${game.prefix}server.js`);
      const third = await coinsAfter(folder, "--import", "tsx", `src/${game.prefix}server.ts`);

      const ownerOf = `import("colyseus-inventory/rooms").then(({ guestId }) => console.log("id", guestId("${secret}")))`;
      const [, owner] = (await run(folder, NODE, ["-e", ownerOf])).match(/^id (\S+)/m);
      assert.ok(first < second && second < third, `${[first, second, third]}`);
      for (const cwd of [".", "src", "src/rooms", "build", "test", "definitions"])
        assert.match(await command(join(folder, cwd), "inspect", owner), new RegExp(`Coin × ${third} `), cwd);
      const databases = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".db"));
      assert.deepEqual(databases, ["inventory.db"]);
    });
  }
});

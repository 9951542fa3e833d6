// Each command from start to exit, on a tiny game and a large one, beside a process that only reads the same data.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadCatalog } from "../../src/entries/server.ts";
import { sqliteStore } from "../../src/entries/sqlite.ts";
import { dice, jsonFilesIn } from "../data.ts";
import { must } from "../measure.ts";
import { noAim, type Row, time } from "../report.ts";
import { buildPackage, timeProcesses } from "./built-package.ts";

const STORE = "inventory.db";

interface Game {
  readonly name: string;
  /** A folder to copy. Without one, the game has ten kinds. */
  readonly definitions?: string;
  readonly players: number;
  readonly itemsEach: number;
}

/** Writes the definitions with a template and a loot table of every kind, and saves the players through a room. */
async function makeGame(folder: string, { definitions: given, players, itemsEach }: Game): Promise<void> {
  const definitions = join(folder, "definitions");
  const write = (name: string, data: object): void => writeFileSync(join(definitions, name), JSON.stringify(data));
  mkdirSync(definitions, { recursive: true });
  if (given) cpSync(given, definitions, { recursive: true });
  else write("items.json", { items: Array.from({ length: 10 }, (_, n) => ({ kind: `ore/${n}`, name: `Ore ${n}` })) });
  const kinds = (await loadCatalog(definitions)).items.map(({ kind }) => kind);
  write("bench.json", {
    inventories: [{ id: "bench", containers: { main: { grid: { w: 16, h: 1024 } } } }],
    lootTables: [{ id: "bench", pools: [{ rolls: 3, entries: kinds.map((kind) => ({ kind })) }] }],
  });

  // Importing it starts a server.
  const { startGame } = await import("../scale/rooms.ts");
  const store = sqliteStore(join(folder, STORE));
  const game = await startGame({ catalog: await loadCatalog(definitions), store, template: "bench" });
  const roll = dice(1);
  for (let player = 0; player < players; player++) {
    const connection = await game.join(`p${player}`);
    const own = { parent: game.plugin.player(connection.sessionId).id };
    for (let item = 0; item < itemsEach; item++) must(game.plugin.add(kinds[roll(kinds.length)] as string, own));
    await connection.leave();
  }
  await game.close();
  await store.close();
}

function baselines(folder: string): Record<"nothing" | "files" | "rows", readonly [string, string]> {
  const paths = JSON.stringify(jsonFilesIn(join(folder, "definitions")));
  const files = `for (const path of ${paths}) JSON.parse(fs.readFileSync(path, "utf8"));`;
  const rows = `new (require("node:sqlite").DatabaseSync)("${STORE}").prepare("SELECT * FROM inventory_items").all();`;
  return {
    nothing: ["`node -e 0`", "0"],
    files: ["Parsing the files", files],
    rows: ["That, and reading every item's row", files + rows],
  };
}

export async function commands(definitions: string): Promise<Row[]> {
  const root = buildPackage();
  const games: Game[] = [
    { name: "tiny", players: 1, itemsEach: 10 },
    { name: "large", definitions, players: 100, itemsEach: 500 },
  ];
  const rows: Row[] = [];
  for (const game of games) {
    const folder = join(root, game.name);
    await makeGame(folder, game);
    const { nothing, files, rows: stored } = baselines(folder);
    const store = ["--store", STORE];
    for (const [args, [name, script]] of [
      ...(game.definitions ? [] : [[["--version"], nothing] as const]),
      [["check"], files],
      [["odds", "bench"], files],
      [["inspect", "p0", ...store], files],
      [["history", "p0", ...store], nothing],
      [["audit", ...store], stored],
    ] as const) {
      const [ours = 0, theirs = 0] = timeProcesses(
        folder,
        [join(root, "dist/src/cli/main.js"), ...args],
        ["-e", script],
      );
      rows.push({
        work: `\`${args[0]}\`, ${game.name} game`,
        ours: time(ours),
        beside: `${name}: ${time(theirs)}`,
        ...noAim(ours / theirs, "× the time"),
      });
    }
  }
  return rows;
}

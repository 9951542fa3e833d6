import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith, install, spawnCli } from "./support.ts";

const definitionsOf = (count) => ({
  items: Array.from({ length: count }, (_, index) => ({ kind: `gem${index}`, name: "Gem" })),
});

/** How many items `check` finds from each of some folders, or its error. */
const foundFrom = (project, folders) =>
  Promise.all(
    folders.map(async (folder) => {
      const { checked, error } = JSON.parse((await spawnCli(join(project, folder), ["check", "--json"])).stdout);
      return checked?.items ?? error.code;
    }),
  );

describe("a command in a folder of a project", () => {
  it("finds the config above, whose relative paths are from the game's folder, unless it has its own definitions", async () => {
    const config = `import { loadCatalogSync } from "colyseus-inventory";
      export const catalog = loadCatalogSync("data");`;
    const project = folderWith({
      "package.json": {},
      "src/inventory.config.mjs": config,
      "src/rooms/room.ts": "",
      "data/items.json": definitionsOf(1),
      "mod/definitions/items.json": definitionsOf(2),
      "other/package.json": {},
    });
    const folders = ["src/rooms", "data", "mod/definitions", "other"];
    assert.deepEqual(await foundFrom(install(project), folders), [1, 1, 2, "usage"]);
  });
});

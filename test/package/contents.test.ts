import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  alone,
  compile,
  fromGit,
  fromTarball,
  installedFiles,
  manifest,
  NODE,
  run,
  withPeers,
  writeJson,
} from "./project.ts";

const SHIPPED = [
  /^(LICENSE|README\.md|package\.json|definitions\/schema\.json)$/,
  /^dist\/THIRD-PARTY-LICENSES\.txt$/,
  /^schema\/[\w-]+\.ts$/,
  /^dist\/(schema|rooms|src(\/[\w-]+)*)\/[\w-]+\.(js|d\.ts|css)$/,
];

const specifier = (path) => manifest.name + path.slice(1);
const modules = Object.keys(manifest.exports).filter((path) => manifest.exports[path].types);

/** Each entry point must export something, and the same by `import` as by `require`. */
async function assertLoads(project, paths) {
  const script = `(async () => {
    for (const name of process.argv.slice(1)) {
      const required = require(name);
      assert.notDeepEqual(Object.keys(required), [], name);
      assert.deepEqual({ ...(await import(name)) }, { ...required }, name);
      console.log("Loaded", name);
    }
  })()`;
  const printed = await run(project, NODE, ["--eval", script, ...paths.map(specifier)]);
  assert.deepEqual(printed.match(/(?<=^Loaded ).*/gm).sort(), paths.map(specifier).sort());
}

describe("the package", () => {
  it("holds the built library and the schema's source, and nothing else", async () => {
    const files = installedFiles(await fromTarball());
    assert.deepEqual(
      files.filter((file) => !SHIPPED.some((pattern) => pattern.test(file))),
      [],
    );
    const promised = Object.values(manifest.exports).flatMap((to) => (to.default ? [to.default, to.types ?? []] : to));
    assert.deepEqual(
      promised.flat().filter((path) => !files.includes(path.slice(2))),
      [],
    );
  });

  it("is the same from a git URL as from the tarball", async () => {
    const [first, second] = [await fromTarball(), await fromGit()].map((project) =>
      installedFiles(project).map((file) => [
        file,
        readFileSync(join(project, "node_modules", manifest.name, file), "utf8"),
      ]),
    );
    assert.deepEqual(second, first);
  });

  it("brings no server, driver or React, and its client, engine and /dom need none", async () => {
    const project = await alone();
    const optional = Object.keys(manifest.peerDependenciesMeta);
    assert.deepEqual(
      optional.filter((name) => existsSync(join(project, "node_modules", name))),
      [],
    );
    await assertLoads(project, ["./client", "./dom", "./engine", "./schema"]);
  });

  it("has types for /dom that need no React", async () => {
    const folder = join(await fromTarball(), "dom");
    writeJson(join(folder, "package.json"), { type: "module" });
    const page = `import type { InventoryClient } from "colyseus-inventory/client";
      import { mountInventory } from "colyseus-inventory/dom";
      declare const inventory: InventoryClient;
      mountInventory(document.body, inventory, { iconOf: ({ kind }) => kind }).setOpen(true);
      // @ts-expect-error
      mountInventory(document.body, inventory, { panels: ["nothing"] });`;
    writeFileSync(join(folder, "page.ts"), page);
    const settings = { skipLibCheck: false, noEmit: true, listFiles: true };
    const printed = await compile(folder, ["page.ts"], settings).catch(({ stdout }) => stdout);
    assert.match(printed, /colyseus-inventory\/dist\/src\/entries\/dom\.d\.ts$/m);
    assert.doesNotMatch(printed, /dist\/src\/react\/|^page\.ts.*error/m);
  });

  it("has entry points that all load, by import and by require", async () => {
    await assertLoads(await withPeers(), modules);
  });

  it("has declarations with no error, which skipLibCheck would turn into any", async () => {
    const folder = join(await withPeers(), "types");
    writeJson(join(folder, "package.json"), { type: "module" });
    const lines = modules.map((path, index) => `export * as entry${index} from "${specifier(path)}";`);
    writeFileSync(join(folder, "all.ts"), lines.join("\n"));
    const settings = { skipLibCheck: false, noEmit: true, listFiles: true };
    const printed = await compile(folder, ["all.ts"], settings).catch(({ stdout }) => stdout);
    assert.match(printed, /colyseus-inventory\/dist\/src\/entries\/server\.d\.ts$/m);
    // Colyseus's own declarations name types that it does not install.
    const isOthers = (line) => /^\.\.\/node_modules\/(?!colyseus-inventory\/)/.test(line);
    assert.deepEqual(
      printed.split("\n").filter((line) => line.includes("error TS") && !isOthers(line)),
      [],
    );
  });
});

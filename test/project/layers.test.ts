import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import ts from "typescript";

/** What each folder may import, besides itself. */
const LAYERS = {
  schema: [],
  "src/catalog": [],
  "src/engine": ["src/catalog"],
  "src/loot": ["src/catalog"],
  "src/protocol": ["src/catalog", "src/engine", "schema"],
  "src/verbs": ["src/catalog", "src/engine", "src/protocol"],
  "src/modules": [
    "src/log.ts",
    "src/catalog",
    "src/engine",
    "src/loot",
    "src/protocol",
    "src/verbs",
    "src/saving",
    "src/server",
    "schema",
  ],
  "src/log.ts": [],
  "src/stores": [],
  "src/saving": ["src/catalog", "src/engine", "src/protocol", "src/verbs", "src/stores", "src/log.ts"],
  "src/testing": ["src/stores"],
  "src/client": ["src/catalog", "src/engine", "src/protocol", "src/verbs", "src/modules", "schema"],
  "src/react": ["src/catalog", "src/engine", "src/protocol", "src/modules", "src/client"],
  "src/cli": ["src/catalog", "src/engine", "src/loot", "src/saving", "src/server", "src/stores"],
  "src/inspector": ["src/log.ts", "src/catalog", "src/engine", "src/server"],
  "src/server": [
    "src/log.ts",
    "src/saving",
    "src/catalog",
    "src/engine",
    "src/loot",
    "src/protocol",
    "src/verbs",
    "src/modules",
    "src/stores",
    "schema",
  ],
  rooms: [],
};

const layerOf = (path) => path.replaceAll("\\", "/").match(/^(src\/)?[^/]+/)[0];

function bundle(entry, names = "*") {
  return build({
    stdin: { contents: `export ${names} from "colyseus-inventory/${entry}"`, resolveDir: "." },
    conditions: ["colyseus-inventory-source"],
    platform: "browser",
    globalName: "bundled",
    bundle: true,
    metafile: true,
    write: false,
    logLevel: "silent",
  });
}

describe("the project's layers", () => {
  it("import one way only, and rooms only the public API", () => {
    const files = ts.sys.readDirectory(".", [".ts", ".tsx"], [], ["src", "schema", "rooms"]).map(normalize);
    const imports = files.flatMap((file) =>
      ts
        .preProcessFile(readFileSync(file, "utf8"))
        .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
        .map(({ fileName }) => ({ file, from: layerOf(file), to: layerOf(join(dirname(file), fileName)) })),
    );
    assert.ok(imports.length > 300);
    const upward = imports.filter(
      ({ from, to }) => from !== "src/entries" && from !== to && !LAYERS[from].includes(to),
    );
    assert.deepEqual(upward, []);
  });

  it("let /client bundle for a browser with no dependency at all", async () => {
    const { metafile, outputFiles } = await bundle("client");
    assert.deepEqual(
      Object.keys(metafile.inputs).filter((path) => path.includes("node_modules")),
      [],
    );
    assert.equal(
      runInNewContext(`${outputFiles[0].text}; typeof bundled.connectInventory`, { TextEncoder }),
      "function",
    );
  });

  it("keep the drag library out of a bundle that uses only the React hooks", async () => {
    const packagesIn = async (entry, names) => {
      const { metafile } = await bundle(entry, names);
      const used = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(([, input]) => input.bytesInOutput);
      return [...new Set(used.flatMap(([path]) => path.match(/(?<=node_modules\/)[^/]+/) ?? []))];
    };
    assert.deepEqual(await packagesIn("react", "{ InventoryClientProvider, useItemsIn }"), ["react"]);
    assert.ok((await packagesIn("react", "{ InventoryProvider }")).includes("@dnd-kit"));
    const { metafile } = await bundle("react/hooks");
    assert.ok(!Object.keys(metafile.inputs).some((path) => path.includes("@dnd-kit")), "it need not be installed");
  });

  it("let /engine and /schema bundle, and the engine run with nothing of Node's", async () => {
    await bundle("schema");
    const script = `${(await bundle("engine")).outputFiles[0].text}
      const engine = new bundled.InventoryEngine(bundled.createCatalog(JSON.parse(text)));
      engine.createInventory("a", "box");
      engine.add("gem", { parent: "a" }, { quantity: 3 });
      engine.weight("a");`;
    const text = JSON.stringify({
      items: [{ kind: "gem", name: "Gem", weight: 0.1 }],
      inventories: [{ id: "box", containers: { main: { slots: 3 } } }],
    });
    assert.equal(runInNewContext(script, { text, TextEncoder, structuredClone: (data) => data, console }), 0.3);
  });
});

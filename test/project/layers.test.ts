import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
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
    "src/slices.ts",
    "src/log.ts",
    "src/catalog",
    "src/engine",
    "src/loot",
    "src/protocol",
    "src/verbs",
    "src/server",
    "schema",
  ],
  "src/log.ts": [],
  "src/slices.ts": [],
  "src/stores": ["src/slices.ts"],
  "src/saving": ["src/catalog", "src/engine", "src/protocol", "src/verbs", "src/stores", "src/log.ts", "src/slices.ts"],
  "src/testing": ["src/stores"],
  "src/client": ["src/catalog", "src/engine", "src/protocol", "src/verbs", "src/modules", "schema"],
  "src/ui": ["src/catalog", "src/engine", "src/protocol", "src/modules", "src/client"],
  "src/react": ["src/catalog", "src/engine", "src/protocol", "src/modules", "src/client", "src/ui"],
  "src/dom": ["src/client", "src/ui", "src/react"],
  "src/cli": ["src/slices.ts", "src/catalog", "src/engine", "src/loot", "src/saving", "src/server", "src/stores"],
  "src/inspector": ["src/log.ts", "src/catalog", "src/engine", "src/server"],
  "src/server": [
    "src/slices.ts",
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

/**
 * All that a module's server part may import besides what the package exports: constants, and functions of plain data
 * that a game could write for itself. None is given a room, a transaction or a schema object, or keeps state.
 */
const PLAIN_HELPERS = {
  "src/log.ts": ["logError"],
  "src/slices.ts": ["atOnce"],
  "src/catalog/built-in-templates.ts": ["CORPSE", "CORPSE_OF", "GROUND", "INBOX", "LOOSE", "MAIN", "MARKER", "TRANSIT"],
  "src/catalog/derive.ts": ["allows"],
  "src/catalog/filter.ts": ["familiesOf", "familyOf", "matchesAny"],
  "src/catalog/formats/values.ts": ["nameFormat"],
  "src/catalog/fragments/station.ts": ["isStationContainer"],
  "src/catalog/json.ts": ["quote"],
  "src/catalog/loading/parse-format.ts": ["parseFormat"],
  "src/catalog/public-state.ts": ["publicState"],
  "src/catalog/prices.ts": ["listPrice", "shopAccepts", "totalPrice", "unitValue"],
  "src/catalog/random.ts": ["seededRandom"],
  "src/catalog/recipes.ts": ["itemsMade", "maxTimes"],
  "src/catalog/suggest.ts": ["didYouMean"],
  "src/catalog/unknown-name.ts": ["unknownName", "unknownNameError"],
  "src/engine/arguments.ts": ["notFound"],
  "src/engine/changes.ts": ["inventoriesTouched"],
  "src/engine/crafting/plan.ts": ["unitsNeeded"],
  "src/engine/locks.ts": ["LOCKED"],
  // A game refuses in the same way through a transaction's or a verb's `refuse`.
  "src/engine/outcome.ts": ["DONE", "refusal", "refuse", "refuseIf"],
  "src/engine/state.ts": ["gameFieldsOf"],
  "src/engine/surplus-arguments.ts": ["refuseSurplusArguments", "resolveExcept"],
  "src/verbs/with-options.ts": ["sendWithOptions"],
  "src/loot/area.ts": ["pointIn"],
  "src/loot/find-table.ts": ["findTable"],
  "src/server/check-template.ts": ["checkTemplate"],
  "src/engine/most-that-fits.ts": ["mostThatFits"],
  "src/server/option-formats.ts": ["is", "isFunction", "positive"],
  "src/server/sync-answer.ts": ["syncAnswer"],
  // Types that public ones are made of.
  "src/protocol/records.ts": ["Opened", "arrivedIn"],
  "src/verbs/define-verb.ts": ["Request"],
  "src/verbs/player.ts": ["Client"],
};

const layerOf = (path) => path.match(/^(src\/)?[^/]+/)[0];
/** A file that lies directly in src/server or src/modules is a part by itself. */
const partOf = (path) => path.split("/").slice(0, 3).join("/");
const moduleOf = (path) => path.match(/^src\/modules\/([^/]+)\//)?.[1];

/** Every import within the project, those of types included. */
function readImports() {
  const files = ts.sys.readDirectory(".", [".ts", ".tsx"], [], ["src", "schema", "rooms"]).map(posix.normalize);
  return files.flatMap((from) =>
    ts
      .preProcessFile(readFileSync(from, "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) => ({ from, to: posix.join(posix.dirname(from), fileName) })),
  );
}

/** The names that a file imports or exports from others, as `path name`. A whole file is `path *`. */
function namesTakenBy(file) {
  const { statements } = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest);
  return statements.flatMap(({ moduleSpecifier, importClause, exportClause }) => {
    if (!moduleSpecifier?.text.startsWith(".")) return [];
    const from = posix.join(posix.dirname(file), moduleSpecifier.text);
    const names = (importClause?.namedBindings ?? exportClause)?.elements?.map(
      (each) => each.propertyName ?? each.name,
    );
    return (names ?? [{ text: "*" }]).map(({ text }) => `${from} ${text}`);
  });
}

function exportsOf(entry) {
  return namesTakenBy(entry).flatMap((each) => (each.startsWith("src/entries/") ? exportsOf(each.slice(0, -2)) : each));
}

/** The first cycle, as the path around it. */
function findCycle(imports) {
  const [edges, done] = [Map.groupBy(imports, ({ from }) => from), new Set()];
  const visit = (node, path) => {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node];
    if (done.has(node)) return undefined;
    done.add(node);
    return first(
      (edges.get(node) ?? []).map(({ to }) => to),
      [...path, node],
    );
  };
  const first = (nodes, path) => nodes.reduce((found, node) => found ?? visit(node, path), undefined);
  return first([...edges.keys()], []);
}

function bundle(entry) {
  return build({
    stdin: { contents: `export * from "colyseus-inventory/${entry}"`, resolveDir: "." },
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
  let imports = [];
  before(() => {
    imports = readImports();
    assert.ok(imports.length > 300);
  });
  const assertNone = (isWrong) => assert.deepEqual(imports.filter(isWrong), []);

  it("import one way only, and rooms only the public API", () => {
    assertNone((each) => {
      const [from, to] = [layerOf(each.from), layerOf(each.to)];
      return from !== "src/entries" && from !== to && !LAYERS[from].includes(to);
    });
  });

  it("have no cycle between the files of the server, saving, verbs and modules", () => {
    const inside = (path) => /^src\/(server|saving|verbs|modules)\//.test(path);
    assert.deepEqual(findCycle(imports.filter(({ from, to }) => inside(from) && inside(to))), undefined);
  });

  it("have no cycle between the server's folders", () => {
    const parts = imports
      .filter(({ from, to }) => layerOf(from) === "src/server" && layerOf(to) === "src/server")
      .map(({ from, to }) => ({ from: partOf(from), to: partOf(to) }));
    assert.deepEqual(findCycle(parts.filter(({ from, to }) => from !== to)), undefined);
  });

  it("let only the list of built-in modules import one into the core of server or client", () => {
    assertNone(
      ({ from, to }) =>
        ["src/server", "src/client"].includes(layerOf(from)) &&
        layerOf(to) === "src/modules" &&
        from !== `${layerOf(from)}/built-in-modules.ts`,
    );
  });

  it("let no module import another", () => {
    assertNone(({ from, to }) => moduleOf(from) && layerOf(to) === "src/modules" && moduleOf(to) !== moduleOf(from));
  });

  it("give a built-in module's server part nothing that a game's own module cannot have", () => {
    const helpers = Object.entries(PLAIN_HELPERS).flatMap(([file, names]) => names.map((name) => `${file} ${name}`));
    const open = new Set([...exportsOf("src/entries/server.ts"), "schema/index.ts *", ...helpers]);
    const files = new Set(
      imports.map(({ from }) => from).filter((file) => moduleOf(file) && file.endsWith("/module.ts")),
    );
    for (const file of files) for (const { from, to } of imports) if (from === file && moduleOf(to)) files.add(to);
    const taken = new Set([...files].flatMap(namesTakenBy).filter((each) => !each.startsWith("src/modules/")));
    assert.deepEqual(
      [...taken].filter((each) => !open.has(each) && !open.has(each.replace(/ .*/, " *"))),
      [],
    );
    assert.deepEqual(
      helpers.filter((each) => !taken.has(each)),
      [],
    );
  });

  /** Without the one that the build puts inside the package. */
  const packagesOf = ({ inputs }) =>
    [...new Set(Object.keys(inputs).flatMap((path) => path.match(/(?<=node_modules\/)[^/]+/) ?? []))].filter(
      (name) => name !== "fastest-levenshtein",
    );

  it("let /client bundle for a browser with no dependency at all", async () => {
    const { metafile, outputFiles } = await bundle("client");
    assert.deepEqual(packagesOf(metafile), []);
    assert.equal(
      runInNewContext(`${outputFiles[0].text}; typeof bundled.connectInventory`, { TextEncoder }),
      "function",
    );
  });

  it("let /ui run with no dependency and no DOM, and /react need only React", async () => {
    const { metafile, outputFiles } = await bundle("ui");
    assert.deepEqual(packagesOf(metafile), []);
    assert.equal(
      runInNewContext(`${outputFiles[0].text}; typeof bundled.createInventoryUi`, { TextEncoder }),
      "function",
    );
    assert.deepEqual(packagesOf((await bundle("react")).metafile), ["react"]);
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

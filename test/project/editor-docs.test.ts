// What an editor shows for the verbs and reads, asked of TypeScript's language service.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import ts from "typescript";

const GAME = resolve("game.ts");
const RECEIVERS = ["tx", "engine", "plugin", "room.plugins.inventory"];
const source = `
import { definePlugins, Room } from "@colyseus/core";
import { InventoryPlugin, type Transaction } from "./src/entries/server.ts";
import { InventoryEngine } from "./src/entries/engine.ts";
class Raid extends Room { plugins = definePlugins([plugin]); }
declare const tx: Transaction, engine: InventoryEngine, plugin: InventoryPlugin, room: Raid;
${RECEIVERS.map((receiver) => `${receiver}.spend(); ${receiver}.count();`).join("\n")}
`;

function serviceFor(read: (file: string) => string | undefined) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const options = { ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ".").options, types: [] };
  return ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => [GAME],
    getScriptVersion: () => "0",
    getScriptSnapshot(file) {
      const text = resolve(file) === GAME ? source : read(file);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
  });
}

/** The package's files that the verbs and reads pass through on their way to a game. */
const DECLARED =
  /src\/(engine\/(engine-verbs|reads|transaction|verb-runner|inventory-engine)|server\/(engine-)?plugin)\.ts$/;

function assertDocumented(service: ts.LanguageService) {
  for (const receiver of RECEIVERS) {
    for (const [method, docs, value] of [
      ["spend", /^Destroys by kind/, receiver === "tx" ? "void" : "Outcome<void>"],
      ["count", /^The units of a kind/, "number"],
    ]) {
      const call = `${receiver}.${method}(`;
      const inside = source.indexOf(call) + call.length;
      assert.match(ts.displayPartsToString(service.getQuickInfoAtPosition(GAME, inside - 2).documentation), docs, call);
      const [signature] = service.getSignatureHelpItems(GAME, inside, {}).items;
      assert.match(ts.displayPartsToString(signature.documentation), docs, call);
      assert.equal(ts.displayPartsToString(signature.suffixDisplayParts), `): ${value}`, call);
    }
  }
}

describe("an editor", () => {
  it("shows the docs of verbs and reads on a transaction, an engine and a plugin, from sources and declarations", () => {
    const sources = serviceFor(ts.sys.readFile);
    assertDocumented(sources);
    let declarations = 0;
    const built = serviceFor((file) => {
      if (!DECLARED.test(file)) return ts.sys.readFile(file);
      declarations++;
      return sources.getEmitOutput(file, true).outputFiles[0].text;
    });
    assertDocumented(built);
    assert.equal(declarations, 7);
  });
});

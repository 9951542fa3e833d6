import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assertGenerates } from "../support/codegen.ts";
import { fromTarball, writeJson } from "./project.ts";

describe("schema-codegen, on a game's state and the installed package", () => {
  for (const language of ["csharp", "gdscript"]) {
    it(`makes ${language} with the fields, order and types of the running classes`, async () => {
      const cwd = await fromTarball();
      const state = join(cwd, "generated/state.ts");
      cpSync(join(import.meta.dirname, "games/for-codegen.ts"), state);
      writeJson(join(cwd, "generated/package.json"), { type: "module" });
      const files = [state, "node_modules/colyseus-inventory/schema/index.ts"];
      await assertGenerates(language, { cwd, files, output: join(cwd, language) }, await import(pathToFileURL(state)));
    });
  }
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as classes from "colyseus-inventory/schema";
import { assertGenerates } from "../support/codegen.ts";
import { afterTest } from "../support/server.ts";

describe("schema-codegen", () => {
  it("makes C# with the fields, order and types of the running classes", async () => {
    const output = mkdtempSync(join(tmpdir(), "codegen-"));
    afterTest(() => rmSync(output, { recursive: true }));
    await assertGenerates("csharp", { cwd: ".", files: ["schema/index.ts"], output }, classes);
  });
});

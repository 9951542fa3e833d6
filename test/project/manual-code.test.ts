import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadCatalog } from "colyseus-inventory";
import { afterTest } from "../support/server.ts";
import { GIVEN_DEFINITIONS } from "./manual/given.ts";
import { pages, textOf } from "./manual/pages.ts";
import { typeErrors } from "./manual/type-check.ts";

const blocks = pages.flatMap((page) => page.blocks);
const LANGUAGES = ["ts", "tsx", "json", "jsonc", "sh", "text", "mermaid"];

/** A page's blocks load together. One that is a single entry says of which list: `<!-- one of: items -->`. */
async function definitionErrors({ path, blocks }) {
  const json = blocks.filter(({ language }) => language.startsWith("json"));
  if (json.length === 0) return [];
  const folder = mkdtempSync(join(tmpdir(), "manual-"));
  afterTest(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "given.json"), JSON.stringify(GIVEN_DEFINITIONS[path] ?? {}));
  for (const { fence, note, lines } of json) {
    const list = note?.replace("one of: ", "");
    // Pushed down to its lines on the page.
    const text = "\n".repeat(fence) + (list ? `{ "${list}": [${textOf(lines)}] }` : textOf(lines));
    writeFileSync(join(folder, `${fence}.json`), text);
  }
  return loadCatalog(folder).then(
    () => [],
    ({ problems }) => problems.map((problem) => `${path}:${problem.line}: ${problem.path} ${problem.message}`),
  );
}

describe("the manual's code", () => {
  it("has no block that escapes these tests", () => {
    const unchecked = blocks.filter(
      ({ language, file }) => !LANGUAGES.includes(language) && !(language === "diff" && file),
    );
    const silenced = blocks.flatMap(({ lines }) => lines).filter(({ text }) => /@ts-|\bas (any|never)\b/.test(text));
    const unclosed = pages.flatMap(({ prose, at }) =>
      [...prose.matchAll(/```|~~~/g)].map(({ index }) => ({ at: at(index) })),
    );
    assert.deepEqual(
      [...unchecked, ...silenced, ...unclosed].map(({ at }) => at),
      [],
    );
  });

  it("type-checks against the entry points", function () {
    this.timeout(120_000);
    assert.ok(blocks.filter(({ language }) => language === "ts").length > 30);
    assert.deepEqual(typeErrors(pages), []);
  });

  it("imports only stylesheets that the package exports", () => {
    const { name, exports } = JSON.parse(readFileSync("package.json", "utf8"));
    const bare = blocks.flatMap(({ lines }) => lines).filter(({ text }) => text.startsWith('import "'));
    assert.deepEqual(
      bare.filter(({ text }) => !exports[text.split('"')[1].replace(name, ".")]),
      [],
    );
  });

  it("has definitions that load", async () => {
    assert.ok(blocks.filter(({ language }) => language === "json").length > 5);
    assert.deepEqual((await Promise.all(pages.map(definitionErrors))).flat(), []);
  });
});

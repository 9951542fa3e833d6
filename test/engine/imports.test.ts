import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const isVerb = (file: string) => file.startsWith("src/engine/verbs/");

/** The modules that some files load when they run, at any remove, each with the way to it. Verbs are not followed. */
function loadedBy(files: readonly string[]): Map<string, string> {
  const ways = new Map(files.map((file) => [file, file]));
  for (const [file, way] of ways) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/^(?:import|export) (?!type )[^;]*?"(\.[^"]+)";/gm)) {
      const next = posix.join(posix.dirname(file), path);
      if (!ways.has(next) && !isVerb(next)) ways.set(next, `${way} > ${next}`);
    }
  }
  return ways;
}

describe("placement and transactions", () => {
  const fragmentsIn = (files: readonly string[]) =>
    [...loadedBy(files)].filter(([file]) => file.startsWith("src/catalog/fragments/")).map(([, way]) => way);

  it("load no concrete fragment, except through a verb", () => {
    const files = readdirSync("src/engine", { recursive: true }).map((name) =>
      `src/engine/${name}`.replaceAll("\\", "/"),
    );
    assert.deepEqual(fragmentsIn(files.filter((file) => file.endsWith(".ts") && !isVerb(file))), []);
    assert.equal(fragmentsIn(["src/engine/verbs/fold.ts"]).length, 1);
  });
});

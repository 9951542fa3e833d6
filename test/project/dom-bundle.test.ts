import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { DOM_ENTRY, ON_PREACT } from "../../scripts/bundle-dom.ts";

describe("colyseus-inventory/dom, as it is built", () => {
  it("is at most 80 KB gzipped, with its styles and all that it imports", async () => {
    const { outputFiles } = await build({ ...DOM_ENTRY, plugins: ON_PREACT.plugins, write: false });
    const [{ text, contents }] = outputFiles;
    assert.match(text, /--inventory-cell:/);
    assert.ok(gzipSync(contents).length <= 80_000, `It is ${gzipSync(contents).length} bytes.`);
  });

  it("imports no package, and has neither React nor a second copy of the engine", async () => {
    const { metafile } = await build({ ...DOM_ENTRY, write: false, metafile: true });
    const [{ imports, inputs }] = Object.values(metafile.outputs);
    assert.deepEqual(
      imports.filter(({ path }) => !path.startsWith("../")),
      [],
    );
    const bundled = /^(src\/(react\/|dom\/|entries\/dom)|node_modules\/preact\/)/;
    assert.deepEqual(
      Object.keys(inputs).filter((path) => !bundled.test(path)),
      [],
    );
  });
});

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { pages } from "./manual/pages.ts";

const pageAt = (path) => pages.find((page) => page.path === path);

/** As GitHub makes them. A heading that repeats gets a number. */
function anchorsOf({ prose }) {
  const slugs = prose.match(/(?<=^#+ ).*/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function linksOf({ path, prose, at }) {
  return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(({ 1: file, 2: anchor, index }) => ({
    at: at(index),
    target: file ? posix.join(posix.dirname(path), file) : path,
    anchor,
  }));
}

describe("the manual's links", () => {
  it("all lead somewhere", () => {
    const links = pages.flatMap(linksOf);
    assert.ok(links.length > 100);
    const leads = ({ target, anchor }) =>
      anchor === undefined ? existsSync(target) : pageAt(target) && anchorsOf(pageAt(target)).includes(anchor);
    assert.deepEqual(
      links.filter((link) => !leads(link)),
      [],
    );
  });

  it("reach every page from the README", () => {
    const linked = ["README.md", ...linksOf(pageAt("README.md")).map(({ target }) => target)];
    assert.deepEqual(
      pages.map(({ path }) => path).filter((path) => !linked.includes(path)),
      [],
    );
  });
});

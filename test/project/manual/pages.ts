import { readdirSync, readFileSync } from "node:fs";

const FENCED = /^(?:<!-- ([^\n]*) -->\n+)?[ >]*(`{3,}|~{3,})([^\n]*)\n(.*?)^[ >]*\2$/gms;

const lineAt = (text, index) => text.slice(0, index).split("\n").length;

function readPage(path) {
  const text = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
  const blocks = [...text.matchAll(FENCED)].map(({ 0: whole, 1: note, 3: language, 4: code, index }) => {
    const lines = code.split("\n").slice(0, -1);
    const fence = lineAt(text, index + whole.length) - lines.length - 1;
    return {
      at: `${path}:${fence}`,
      fence,
      language,
      /** The HTML comment before it. */
      note,
      /** From a first line such as `// room.ts`. */
      file: code.match(/^ *\/\/ ([\w./-]+\.\w+)\n/)?.[1],
      lines: lines.map((text, index) => ({ text, at: `${path}:${fence + 1 + index}` })),
    };
  });
  /** The page with its blocks blanked, so that lines keep their numbers. */
  const prose = text.replace(FENCED, (whole) => whole.replace(/[^\n]/g, ""));
  return { path, prose, blocks, at: (index) => `${path}:${lineAt(prose, index)}` };
}

const markdownIn = (folder) =>
  readdirSync(`./${folder}`).flatMap((name) => (name.endsWith(".md") ? folder + name : []));

export const pages = ["", "docs/"].flatMap(markdownIn).map(readPage);

export const textOf = (lines) => lines.map(({ text }) => text).join("\n");

function applyDiff(lines = [], { at, file, lines: [, ...diff] }) {
  const without = (sign) =>
    diff.filter(({ text }) => !text.startsWith(sign)).map((line) => ({ ...line, text: line.text.slice(1) }));
  const [before, after] = [without("+"), without("-")];
  const starts = [...lines.keys()].filter(
    (start) => textOf(lines.slice(start, start + before.length)) === textOf(before),
  );
  if (starts.length !== 1)
    throw new Error(`${at}: the diff fits ${starts.length} places in ${file}, and must fit one.`);
  return lines.toSpliced(starts[0], before.length, ...after);
}

/** Each section's blocks, and the files that a reader has at its end: named blocks make files, and diffs edit them. */
export function sectionsOf({ prose, blocks }) {
  const headingsAbove = ({ fence }) => prose.split("\n", fence).filter((line) => line.startsWith("## ")).length;
  const files = new Map();
  return [...Map.groupBy(blocks, headingsAbove).values()].map((section) => {
    for (const block of section.filter(({ file }) => file)) {
      files.set(block.file, block.language === "diff" ? applyDiff(files.get(block.file), block) : block.lines);
    }
    return { blocks: section, files: new Map(files) };
  });
}

/** The files after each section that changes some. */
export const stepsOf = (page) =>
  sectionsOf(page).flatMap(({ blocks, files }) => (blocks.some(({ file }) => file) ? [files] : []));

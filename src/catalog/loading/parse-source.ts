import { quote } from "../json.ts";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "./jsonc.ts";
import { type CatalogProblem, MAX_DEPTH, type Path, PROTO_FIELD, type Source } from "./problems.ts";

const REPAIRS: Readonly<Record<string, string>> = {
  CommaExpected: "Add a comma before it.",
  ColonExpected: "Add a colon after the field's name.",
  CloseBraceExpected: "Add the missing }.",
  CloseBracketExpected: "Add the missing ].",
  PropertyNameExpected: "A field's name in double quotes belongs here.",
  ValueExpected: "A value belongs here.",
  EndOfFileExpected: "A file holds one object: remove what follows it.",
  UnexpectedEndOfString: "Close the text with a double quote on the same line.",
  UnexpectedEndOfComment: "Close the comment with */.",
  InvalidEscapeCharacter: "Write a backslash as \\\\, or use / in paths.",
  InvalidSymbol: 'Put text and names in straight double quotes ("), write numbers like 0.5, and use only plain spaces.',
};

/** Reads JSON that may have comments and trailing commas, and can tell where each value stood. */
export function parseSource(file: string, text: string, maxDepth: number = MAX_DEPTH): Source {
  const data = parseFlawless(text, maxDepth);
  if (data === undefined) return parseWithLines(file, text, maxDepth);
  let withLines: Source | undefined;
  const lineOf = (path: Path): number => {
    withLines ??= parseWithLines(file, text, maxDepth);
    return withLines.lineOf?.(path) ?? 1;
  };
  return { file, data, lineOf };
}

/** Several times as quick, for plain JSON in which `checkKeys` would find nothing. Otherwise undefined. */
function parseFlawless(text: string, maxDepth: number): unknown {
  try {
    const data: unknown = JSON.parse(text);
    // Outside strings, each colon is a field. One that is set twice is in the data only once.
    const colons = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[^":]+/g, "").length;
    return countFields(data, maxDepth) === colons ? data : undefined;
  } catch {
    return undefined;
  }
}

/** NaN if the value nests too deep or has a `__proto__`. */
function countFields(value: unknown, levels: number): number {
  if (levels < 0) return Number.NaN;
  if (typeof value !== "object" || value === null) return 0;
  if (Object.hasOwn(value, "__proto__")) return Number.NaN;
  const children = Array.isArray(value) ? value : Object.values(value);
  let fields = children === value ? 0 : children.length;
  for (const child of children) fields += countFields(child, levels - 1);
  return fields;
}

function parseWithLines(file: string, text: string, maxDepth: number): Source {
  const lineAt = lineFinder(text);
  const unreadable: CatalogProblem[] = [];
  const report = (offset: number, message: string): void => {
    unreadable.push({ file, line: lineAt(offset), path: "", message });
  };
  const errors: ParseError[] = [];
  let root: Node | undefined;
  let data: unknown;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (root && errors.length === 0) checkKeys(root, maxDepth, report);
    data = root ? getNodeValue(root) : {};
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    report(0, `The file nests deeper than ${maxDepth} levels. Flatten it.`);
  }
  // After the first syntax error the parser is guessing, and its later errors mislead.
  const [first] = errors;
  if (first) {
    const near = first.length > 0 ? quote(text.slice(first.offset, first.offset + first.length)) : "the end";
    const code = printParseErrorCode(first.error);
    report(first.offset, `This is not valid JSON at ${near}. ${REPAIRS[code] ?? `Correct it (${code}).`}`);
  }
  const lineOf = (path: Path): number => {
    for (let length = path.length; root && length >= 0; length--) {
      const node = findNodeAtLocation(root, path.slice(0, length));
      if (node) return lineAt(node.parent?.type === "property" ? node.parent.offset : node.offset);
    }
    return 1;
  };
  return { file, data, lineOf, ...(unreadable.length > 0 && { unreadable }) };
}

/** Finds the fields that would otherwise be dropped silently. */
function checkKeys(node: Node, levels: number, report: (offset: number, message: string) => void): void {
  if (levels < 0) throw new RangeError();
  const seen = node.type === "object" ? new Set<string>() : undefined;
  for (const child of node.children ?? []) {
    const [key, value = child] = seen ? (child.children ?? []) : [];
    if (key?.value === "__proto__") report(key.offset, PROTO_FIELD);
    if (key && seen?.has(key.value)) report(key.offset, `${quote(key.value)} is set twice in one object. Keep one.`);
    seen?.add(key?.value);
    checkKeys(value, levels - 1, report);
  }
}

function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

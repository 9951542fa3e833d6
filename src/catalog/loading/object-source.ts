import { isRecord } from "../json.ts";
import { type CatalogProblem, MAX_DEPTH, type Path, PROTO_FIELD, problemAt, type Source } from "./problems.ts";

/** Copies an object, because the catalog freezes what it keeps, and reports what no file could hold. */
export function objectSource(file: string, original: unknown): Source {
  const unreadable: CatalogProblem[] = [];
  const open = new Set<unknown>();
  const report = (path: Path, message: string): void => {
    unreadable.push(problemAt({ file, data: undefined }, path, message));
  };
  const copy = (value: unknown, path: Path): unknown => {
    if (value === null || ["undefined", "string", "number", "boolean"].includes(typeof value)) return value;
    if (open.has(value) || path.length > MAX_DEPTH) {
      return report(path, `holds itself, or nests deeper than ${MAX_DEPTH} levels. Flatten it.`);
    }
    // A module namespace is what `import * as` makes of a TypeScript file of definitions.
    const plain = isRecord(value) && /^\[object (Object|Module)]$/.test(Object.prototype.toString.call(value));
    if (!plain && !Array.isArray(value)) {
      return report(path, "is not plain JSON. Use text, numbers, true, false, null, lists and objects.");
    }
    if (Object.hasOwn(value as object, "__proto__")) report(path, PROTO_FIELD);
    open.add(value);
    const copied = Array.isArray(value)
      ? Array.from(value, (each, index) => copy(each, [...path, index]))
      : Object.fromEntries(Object.entries(value as object).map(([key, each]) => [key, copy(each, [...path, key])]));
    open.delete(value);
    return copied;
  };
  const data = copy(original, []);
  return { file, data, ...(unreadable.length > 0 && { unreadable }) };
}

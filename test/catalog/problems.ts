import assert from "node:assert/strict";
import { CatalogError, type CatalogOptions, createCatalog } from "colyseus-inventory/engine";

export const item = (kind: string, fields = {}) => ({ kind, name: kind, ...fields });

/** Each problem of some definitions, as its path and its message. */
export function problemsOf(files: object, options?: CatalogOptions): string[] {
  try {
    createCatalog(files, options);
    return [];
  } catch (error) {
    assert.ok(error instanceof CatalogError, error as Error);
    return error.problems.map(({ path, message }) => `${path} ${message}`);
  }
}

export function assertProblems(problems: readonly string[], ...expected: RegExp[]): void {
  assert.equal(problems.length, expected.length, problems.join("\n"));
  for (const [index, pattern] of expected.entries()) assert.match(problems[index], pattern);
}

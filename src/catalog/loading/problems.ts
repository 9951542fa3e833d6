export type Path = readonly (string | number)[];

/** One file, or one of the objects passed to `createCatalog`. */
export interface Source {
  readonly file: string;
  readonly data: unknown;
  /** The line of the nearest thing that exists along a path. Objects have no lines. */
  lineOf?(path: Path): number;
  /** Set if `data` is only what could be made out. Its names then count, but it is not checked further. */
  readonly unreadable?: readonly CatalogProblem[];
}

export interface CatalogProblem {
  readonly file: string;
  readonly line?: number;
  /** Where in the file, such as `items[3].size.w`. */
  readonly path: string;
  /** What is wrong, and how to repair it. */
  readonly message: string;
}

/** Reports a problem at a path below the thing being checked. */
export type Report = (path: Path, message: string) => void;

/** Bounds every recursion over a source's values. */
export const MAX_DEPTH = 64;

export const PROTO_FIELD = '"__proto__" cannot be the name of a field. Rename it.';

const MAX_PRINTED = 200;

/** Everything that is wrong with a catalog's definitions. */
export class CatalogError extends Error {
  override readonly name = "CatalogError";
  readonly problems: readonly CatalogProblem[];

  constructor(problems: readonly CatalogProblem[]) {
    const lines = problems
      .slice(0, MAX_PRINTED)
      .map((problem) => `  ${locationOf(problem)}: ${problem.path ? `${problem.path} ` : ""}${problem.message}`);
    if (problems.length > MAX_PRINTED) lines.push(`  The other ${problems.length - MAX_PRINTED} are in .problems.`);
    super(`The definitions have ${problems.length} problem${problems.length === 1 ? "" : "s"}:\n${lines.join("\n")}`);
    this.problems = problems;
    // Keeps Node from printing every problem a second time below the message.
    Object.defineProperty(this, "problems", { enumerable: false });
  }
}

export function problemAt(source: Source, path: Path, message: string): CatalogProblem {
  const steps = path.map((step) => (/^[a-z_]\w*$/i.test(`${step}`) ? `.${step}` : `[${JSON.stringify(step)}]`));
  return { file: source.file, line: source.lineOf?.(path), path: steps.join("").replace(/^\./, ""), message };
}

export function locationOf({ file, line }: { file: string; line?: number }): string {
  return line === undefined ? file : `${file}:${line}`;
}

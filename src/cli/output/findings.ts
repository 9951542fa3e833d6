import type { Command } from "commander";
import type { Result } from "../command.ts";
import { bold, counted, dim, type Line, number, styled } from "./text.ts";

export interface Finding {
  readonly severity: "error" | "warning";
  readonly code: string;
  readonly message: string;
}

export interface FindingOptions {
  readonly strict?: boolean;
  readonly all?: boolean;
}

const MAX_PER_CODE = 50;

export function withFindingOptions(command: Command): Command {
  return command
    .option("--strict", "fail on warnings too")
    .option("--all", `list every finding, and not just ${MAX_PER_CODE} of each code`);
}

/** Counts every finding, and keeps the first of each code, so that a flood of one neither hides the rest nor fills memory. */
export class Findings<Each extends Finding> {
  readonly #options: FindingOptions;
  readonly #listed: Each[] = [];
  readonly #byCode = new Map<string, number>();
  readonly #counts = { errors: 0, warnings: 0 };

  constructor(options: FindingOptions) {
    this.#options = options;
  }

  add(finding: Each): void {
    const count = (this.#byCode.get(finding.code) ?? 0) + 1;
    this.#byCode.set(finding.code, count);
    this.#counts[`${finding.severity}s`]++;
    if (this.#options.all || count <= MAX_PER_CODE) this.#listed.push(finding);
  }

  get summary(): string {
    const { errors, warnings } = this.#counts;
    return errors + warnings === 0 ? "no problems" : `${counted(errors, "error")}, ${counted(warnings, "warning")}`;
  }

  /** `subject` says what was checked, and `placeOf` where a finding is. */
  toResult(subject: string, json: object, placeOf: (finding: Each) => string): Result {
    const { errors, warnings } = this.#counts;
    const ok = errors === 0 && !(this.#options.strict && warnings > 0);
    const findings = this.#listed.toSorted((a, b) => a.severity.localeCompare(b.severity));
    const unlisted = [...this.#byCode].flatMap(([code, count]): [string, number][] =>
      this.#options.all || count <= MAX_PER_CODE ? [] : [[code, count - MAX_PER_CODE]],
    );
    const lineOf = (finding: Each): Line => [
      bold(`${placeOf(finding)}: `),
      styled(finding.severity === "error" ? "red" : "yellow", `${finding.severity}: `),
      finding.message,
      dim(` [${finding.code}]`),
    ];
    return {
      ok,
      json: { ...json, errors, warnings, findings, unlisted: Object.fromEntries(unlisted) },
      lines: () => [
        ...findings.map(lineOf),
        ...unlisted.map(([code, count]) => dim(`… and ${number(count)} more of [${code}]. --all lists them.`)),
        ...(findings.length > 0 ? [""] : []),
        [`${subject}: `, styled(ok ? (warnings > 0 ? "yellow" : "green") : "red", this.summary), "."],
      ],
    };
  }
}

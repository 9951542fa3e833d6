import { COULD_NOT_RUN, Failure, type Result } from "../command.ts";
import { hidePasswords } from "./passwords.ts";
import { escapeControls, type Line, render, styled } from "./text.ts";

interface Stream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

export interface Io {
  readonly stdout: Stream;
  readonly stderr: Stream;
  readonly env: Readonly<Record<string, string | undefined>>;
}

const DEFAULT_COLUMNS = 120;
const PROGRESS_MS = { terminal: 100, log: 5000 };
const CLEAR_LINE = "\r\x1b[K";

/** Node's error for a host with two addresses has no message of its own. */
export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join("; ");
  return error instanceof Error ? error.message : String(error);
}

/** All that a run writes. Results go to stdout, and with `--json` errors do too. */
export class Output {
  readonly #io: Io;
  readonly #json: boolean;
  readonly #given: readonly string[];
  #progressAt = -Infinity;
  #progressShown = false;

  /** It reads `--json` itself, as arguments that cannot be parsed must still get their error as JSON. */
  constructor(io: Io, argv: readonly string[]) {
    this.#io = io;
    this.#json = argv.slice(0, argv.includes("--") ? argv.indexOf("--") : undefined).includes("--json");
    this.#given = [...argv, io.env.INVENTORY_STORE ?? ""];
  }

  result({ ok, json, lines }: Result): void {
    const { stdout } = this.#io;
    if (this.#json) this.#write(stdout, JSON.stringify({ ok, ...json }, null, 2).split("\n"));
    else this.#write(stdout, lines(stdout.columns || DEFAULT_COLUMNS));
  }

  /** Returns the exit code. */
  fail(error: unknown): number {
    const { code, exitCode, details } =
      error instanceof Failure ? error : new Failure("could_not_run", COULD_NOT_RUN, "");
    const message = hidePasswords(messageOf(error), this.#given);
    const [first = "", ...rest] = message.split("\n");
    if (this.#json) this.result({ ok: false, json: { error: { code, message, ...details } }, lines: () => [] });
    else
      this.#write(this.#io.stderr, [first.startsWith("Usage:") ? first : [styled("red", "error: "), first], ...rest]);
    return exitCode;
  }

  note(text: string): void {
    this.#write(this.#io.stderr, hidePasswords(text, this.#given).split("\n"));
  }

  progress(text: string): void {
    const { stderr } = this.#io;
    const redraws = this.#isTerminal(stderr);
    if (performance.now() - this.#progressAt < PROGRESS_MS[redraws ? "terminal" : "log"]) return;
    this.#progressAt = performance.now();
    stderr.write(redraws ? `${CLEAR_LINE}${escapeControls(text)}` : `${escapeControls(text)}\n`);
    this.#progressShown = redraws;
  }

  #isTerminal(stream: Stream): boolean {
    return stream.isTTY === true && this.#io.env.TERM !== "dumb";
  }

  #write(stream: Stream, lines: readonly Line[]): void {
    if (this.#progressShown) this.#io.stderr.write(CLEAR_LINE);
    this.#progressShown = false;
    const colour = this.#isTerminal(stream) && !this.#io.env.NO_COLOR;
    stream.write(lines.map((line) => `${render(line, colour)}\n`).join(""));
  }
}

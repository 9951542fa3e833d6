import { type Command, InvalidArgumentError, Option } from "commander";
import type { Line } from "./output/text.ts";

export const FINE = 0;
/** Problems were found, or the request was refused. */
export const PROBLEMS = 1;
/** Wrong usage too. */
export const COULD_NOT_RUN = 2;

/** What a command has to say, in both forms. */
export interface Result {
  readonly ok: boolean;
  readonly json: object;
  lines(columns: number): Line[];
}

/** What a command gets from the run that it is part of. */
export interface Context {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Writes on stderr at once. */
  note(text: string): void;
  /** A note that the next replaces. Most are dropped. */
  progress(text: string): void;
  /** Runs once the command has ended, however it did. */
  defer(close: () => unknown): void;
  finish(result: Result): void;
}

export type AddCommand = (program: Command, context: Context) => void;

/** Ends a command with a message. Any other error ends it as `could_not_run`. */
export class Failure extends Error {
  readonly code: string;
  readonly exitCode: number;
  /** Further fields of the error's JSON. */
  readonly details: object;

  constructor(code: string, exitCode: number, message: string, details: object = {}) {
    super(message);
    this.code = code;
    this.exitCode = exitCode;
    this.details = details;
  }
}

export const wrongUsage = (message: string): Failure => new Failure("usage", COULD_NOT_RUN, message);
export const refused = (code: string, message: string): Failure => new Failure(code, PROBLEMS, message);

export function wholeNumberOption(flags: string, description: string, least: number, most: number): Option {
  return new Option(flags, description).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  });
}

import { type Command, InvalidArgumentError, Option } from "commander";
import type { Line } from "./output/text.ts";

export const SUCCESS = 0;
/** Problems were found, or the request was refused. */
export const PROBLEMS = 1;
/** Also the exit code for wrong usage. */
export const COULD_NOT_RUN = 2;

/** A command's result, as JSON and as text. */
export interface Result {
  readonly ok: boolean;
  readonly json: object;
  lines(columns: number): Line[];
}

/** The services that `run` gives a command. */
export interface Context {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Writes on stderr at once. */
  note(text: string): void;
  /** A progress line, which the next one overwrites. Updates are throttled. */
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

export function wholeNumberOption(flags: string, description: string, min: number, max: number): Option {
  return new Option(flags, description).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  });
}

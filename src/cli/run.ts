import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { type Context, PROBLEMS, SUCCESS, wrongUsage } from "./command.ts";
import { addAudit } from "./commands/audit.ts";
import { addCheck } from "./commands/check.ts";
import { addErase } from "./commands/erase.ts";
import { addExport } from "./commands/export.ts";
import { addGrant } from "./commands/grant.ts";
import { addHistory } from "./commands/history.ts";
import { addImport } from "./commands/import.ts";
import { addInit } from "./commands/init.ts";
import { addInspect } from "./commands/inspect.ts";
import { addOdds } from "./commands/odds.ts";
import { addRemove } from "./commands/remove.ts";
import { addTypes } from "./commands/types.ts";
import { type Io, Output } from "./output/output.ts";

const COMMANDS = [
  addInit,
  addCheck,
  addTypes,
  addOdds,
  addInspect,
  addHistory,
  addGrant,
  addRemove,
  addExport,
  addImport,
  addErase,
  addAudit,
];

const EXIT_CODES = `
Exit codes:
  0  fine
  1  problems found, or refused
  2  wrong usage, or could not run`;

/** How long to wait for a store to close. One that has lost its server may hang. */
const CLOSE_TIMEOUT_MS = 2000;

/** With an unset variable, `--key $ORDER --reason=shop` would give every order the key "--reason=shop". */
function refuseSwallowedOptions({ options }: Command, argv: readonly string[]): void {
  for (const [index, flag] of argv.entries()) {
    if (flag === "--") return;
    if (argv[index + 1]?.startsWith("--") && options.some(({ long, required }) => required && long === flag))
      throw wrongUsage(`${flag} has no value. For one that starts with --, write ${flag}=VALUE.`);
  }
}

/** Runs one command, given the arguments after the program's name. Resolves with the exit code, and never rejects. */
export async function run(argv: readonly string[], io: Io): Promise<number> {
  const output = new Output(io, argv);
  const deferred: (() => unknown)[] = [];
  let exitCode = SUCCESS;
  const context: Context = {
    env: io.env,
    note: (text) => output.note(text),
    progress: (text) => output.progress(text),
    defer: (close) => void deferred.push(close),
    finish(result) {
      output.result(result);
      exitCode = result.ok ? SUCCESS : PROBLEMS;
    },
  };

  const { version } = createRequire(import.meta.url)("colyseus-inventory/package.json") as { version: string };
  let help = "";
  const collect = (text: string): void => {
    help += text;
  };
  const program = new Command("colyseus-inventory")
    .description("Checks a game's definitions, and looks into and changes its saved inventories.")
    .option("--json", "print one JSON object, also for an error")
    .version(version)
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ writeOut: collect, writeErr: collect, outputError: () => {} })
    .addHelpText("afterAll", EXIT_CODES)
    .hook("preAction", (_, command) => refuseSwallowedOptions(command, argv))
    .exitOverride();
  for (const add of COMMANDS) add(program, context);

  try {
    await program.parseAsync(argv, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) return output.fail(error);
    if (error.exitCode !== 0) return output.fail(wrongUsage(help.trimEnd() || error.message.replace(/^error: /, "")));
    const json = error.code === "commander.version" ? { version } : { help };
    output.result({ ok: true, json, lines: () => help.trimEnd().split("\n") });
  } finally {
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, CLOSE_TIMEOUT_MS);
      void Promise.allSettled(deferred.map(async (close) => close())).then(() => resolve(clearTimeout(timer)));
    });
  }
  return exitCode;
}

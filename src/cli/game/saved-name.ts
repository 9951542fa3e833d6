import type { SavedName } from "colyseus-inventory";
import type { Command } from "commander";
import { encodeName, parseKey } from "../../saving/keys.ts";
import { wrongUsage } from "../command.ts";

export interface NameOptions {
  readonly shared?: string;
  readonly chest?: string;
  readonly world?: string;
}

export function withNameOptions(command: Command): Command {
  return command
    .argument("[owner]", "a player's owner id")
    .option("--shared <name>", "a shared inventory, in place of a player")
    .option("--chest <id>", "a saved chest, in place of a player")
    .option("--world <name>", "a saved world, in place of a player");
}

export function checkName(what: string, name: string): void {
  try {
    encodeName(what, name);
  } catch (error) {
    throw wrongUsage((error as Error).message);
  }
}

/** The one option of several that was given, such as `{ chest: "vault" }`. */
export function onlyOne<Name = SavedName>(ways: Readonly<Record<string, string | undefined>>): Name {
  const [first, second] = Object.entries(ways).filter(([, value]) => value !== undefined);
  if (!first || second) {
    const all = Object.keys(ways).map((way) => (way === "owner" ? "an owner" : `--${way}`));
    throw wrongUsage(`Give exactly one of: ${all.join(", ")}.`);
  }
  checkName(`The ${first[0]}`, first[1] as string);
  return Object.fromEntries([first]) as Name;
}

/** A store's key, with its name as it would be typed in a command. */
export function readableKey(key: string): string {
  const parsed = parseKey(key);
  return parsed ? `${parsed.type}:${parsed.name}` : key;
}

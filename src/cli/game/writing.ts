// What the commands that change an owner's items have in common: a key, a wait, and a result that may be unknown.
import { randomUUID } from "node:crypto";
import type { InventoryStore } from "colyseus-inventory";
import type { Outcome } from "colyseus-inventory/engine";
import type { Command } from "commander";
import { keyOf } from "../../saving/keys.ts";
import { DEAD_HOLDER } from "../../stores/store.ts";
import { COULD_NOT_RUN, type Context, Failure, refused } from "../command.ts";
import { type GameOptions, withStoreOptions } from "./find-game.ts";
import { checkName } from "./saved-name.ts";

export interface KeyOptions extends GameOptions {
  readonly key?: string;
  readonly reason?: string;
  readonly name?: string;
}

const PATIENCE_MS = 1000;

export function withKeyOptions(command: Command): Command {
  return withStoreOptions(
    command
      .option("--name <name>", "one of the owner's extra inventories, such as stash (default: the main one)")
      .option("--key <key>", "each key acts once for an owner, so the command is safe to repeat (default: a new one)")
      .option("--reason <text>", `for history (default: ${command.name()})`),
  );
}

export interface Keyed {
  readonly key: string;
  /** Call it before the write, so that a new key is known even if the process is killed. */
  announce(): void;
  /** The value of the write's outcome. `what` is such as "the grant". */
  settle<T>(what: string, outcome: Outcome<T, string>): T;
}

/** Checks the names of a command that acts once for each key. */
export function keyed(owner: string, options: KeyOptions, context: Context): Keyed {
  const { key = randomUUID(), reason, name } = options;
  for (const [what, text] of Object.entries({ owner, key, reason, name }))
    if (text !== undefined) checkName(`The ${what}`, text);
  const isNew = options.key === undefined;
  return {
    key,
    announce: () => void (isNew && context.note(`If no result follows, repeat this with: --key ${key}`)),
    settle(what, outcome) {
      const retry = `Repeat the command ${isNew ? `with --key ${key}` : "unchanged"}, and it happens only once.`;
      return unwrap(outcome, `The store did not confirm ${what}, so it may have happened. ${retry}`, { key });
    },
  };
}

/** Ends the command unless the outcome is a success. `unknown` is the message for a store that did not answer. */
export function unwrap<T>(outcome: Outcome<T, string>, unknown: string, details?: object): T {
  if (outcome.ok) return outcome.value;
  if (outcome.code === "store_unavailable") throw new Failure("unknown_result", COULD_NOT_RUN, unknown, details);
  throw refused(outcome.code, outcome.message);
}

export interface Whereabouts {
  readonly hasPlayed: boolean;
  /** The address of the room that has the inventory. */
  readonly holder?: string;
}

/** Call it before writing: a store that cannot be reached fails here, where it is certain that nothing has changed. */
export async function whereabouts(
  context: Context,
  store: InventoryStore,
  owner: string,
  name?: string,
): Promise<Whereabouts> {
  const { epoch, holder } = await waiting(context, undefined, store.findHold(keyOf("player", owner, name)));
  return { hasPlayed: epoch > 0, holder: holder === null || holder === DEAD_HOLDER ? undefined : holder };
}

/** Says on stderr what some work waits for, if it takes long. */
export function waiting<T>(context: Context, what: string | undefined, work: Promise<T>): Promise<T> {
  const timer = setTimeout(() => context.note(`Waiting for ${what ?? "the store"}.`), PATIENCE_MS);
  return work.finally(() => clearTimeout(timer));
}

import { STORED_FORMAT } from "./store.ts";

/**
 * Returns a format that this version reads. `where` names the database, for the message.
 *
 * Only a store that serves rooms migrates an older one, so that a script never locks a running game's version out of
 * its own database. Reads and grants must therefore work on every older format.
 */
export function checkFormat(format: unknown, where: string): number {
  if (typeof format === "number" && format >= 1 && format <= STORED_FORMAT) return format;
  throw new Error(
    typeof format === "number" && format > STORED_FORMAT
      ? `${where} has inventories in format ${format}, and this version of colyseus-inventory reads up to ` +
          `${STORED_FORMAT}. Upgrade the package.`
      : `${where} has inventory tables, but no known format in inventory_meta. Restore it, or use another database.`,
  );
}

/** For what a script writes, apart from grants. */
export function checkMigrated(format: unknown, where: string): void {
  if (checkFormat(format, where) === STORED_FORMAT) return;
  throw new Error(
    `${where} has inventories in format ${format}, which a script does not migrate. Start the game once with this ` +
      "version of colyseus-inventory, and let it open a room.",
  );
}

/** Runs on first use, once for all callers. A failure is not kept, so a database that comes up late still works. */
export function untilItSucceeds(setUp: () => Promise<void>): () => Promise<void> {
  let attempt: Promise<void> | undefined;
  return () => {
    attempt ??= setUp().catch((error: unknown) => {
      attempt = undefined;
      throw error;
    });
    return attempt;
  };
}

/** A misspelt option would otherwise put a game's items in the wrong place, silently. */
export function checkOptionNames(store: string, options: object, names: readonly string[]): void {
  const known = `Its options are: ${names.join(", ")}.`;
  if (typeof options !== "object" || options === null) throw new TypeError(`${store} takes an object. ${known}`);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new TypeError(`${store} has no option "${unknown}". ${known}`);
}

/** Without the prefix `inventory_`. */
export const TABLE_NAMES = [
  "meta",
  "rooms",
  "holds",
  "inventories",
  "items",
  "grants",
  "history",
  "index_entries",
] as const;

/** For a database that the store never set up. `advice` says how to give the store a place of its own. */
export function namesTaken(where: string, names: readonly string[], advice: string): Error {
  return new Error(
    `${where} already has ${names.toSorted().join(", ")}, which colyseus-inventory did not make. The store needs ` +
      `such names for itself, and has changed nothing. ${advice}`,
  );
}

import { Encoder } from "@colyseus/schema";

/** The encoder's buffer size during a probe, so that a few hundred bytes can overflow it. */
export const PROBE_BUFFER_SIZE = 64;

/** The error that stops a room from starting. `what` completes "colyseus-inventory ...". */
function unsupported(what: string): Error {
  return new Error(
    `colyseus-inventory ${what} in this version of Colyseus. ` +
      "Upgrade colyseus-inventory, or install @colyseus/core 0.18.17 with @colyseus/schema 5.0.34.",
  );
}

/** Whether an object has members of these types. */
export function hasMembers(object: unknown, members: Readonly<Record<string, string>>): boolean {
  return Object.entries(members).every(([name, type]) => typeof Reflect.get(Object(object), name) === type);
}

/** For internals that the plugin cannot work without. */
export function expectMembers(owner: string, object: unknown, members: Readonly<Record<string, string>>): void {
  for (const [name, type] of Object.entries(members)) {
    if (!hasMembers(object, { [name]: type })) throw unsupported(`needs ${owner}.${name}, which is missing`);
  }
}

/**
 * Returns a function that says whether to apply a workaround: only if Colyseus has the bug and the workaround cures it.
 * `works` tries the behaviour on objects of its own, without and then with the workaround, once in a process.
 * If the bug cannot be cured the function throws, unless the plugin can do without.
 */
export function workaround(
  bug: string,
  { required }: { readonly required: boolean },
  works: (applied: boolean) => boolean,
): () => boolean {
  let found: "absent" | "curable" | "incurable" | undefined;
  return () => {
    found ??= probe(() => works(false)) ? "absent" : probe(() => works(true)) ? "curable" : "incurable";
    if (found === "incurable" && required) throw unsupported(`cannot work around ${bug}`);
    return found === "curable";
  };
}

/** Returns a function that says whether to take a shortcut: only if `works` finds it right, once in a process. */
export function shortcut(works: () => boolean): () => boolean {
  let found: boolean | undefined;
  return () => (found ??= probe(works));
}

/** The encoder and decoder report the bugs on the console. A probe is synchronous, so nothing else is silenced. */
function probe(works: () => boolean): boolean {
  const { warn, error } = console;
  const { BUFFER_SIZE } = Encoder;
  Object.assign(console, { warn() {}, error() {} });
  Encoder.BUFFER_SIZE = PROBE_BUFFER_SIZE;
  try {
    return works();
  } catch {
    return false;
  } finally {
    Object.assign(console, { warn, error });
    Encoder.BUFFER_SIZE = BUFFER_SIZE;
  }
}

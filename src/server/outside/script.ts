import { randomUUID } from "node:crypto";
import { LocalPresence, matchMaker, type Presence } from "@colyseus/core";
import type { Catalog } from "../../catalog/catalog.ts";
import { seededRandom } from "../../catalog/random.ts";
import { Emitter } from "../../engine/events.ts";
import { type Outcome, RefusalSignal, refusal } from "../../engine/outcome.ts";
import { Tree } from "../../engine/tree.ts";
import { logError } from "../../log.ts";
import { keyOf } from "../../saving/keys.ts";
import { hasMail, NO_MAIL } from "../../saving/mail/messages.ts";
import type { SavingOptions } from "../../saving/options.ts";
import { Saving } from "../../saving/saving.ts";
import { SavingEngine } from "../../saving/saving-engine.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import type { InventoryStore, MailStore } from "../../stores/store.ts";
import type { Verb } from "../../verbs/define-verb.ts";

/** What work outside a room needs. */
export interface Outside<Store extends InventoryStore = InventoryStore> {
  readonly catalog: Catalog;
  readonly store: Store;
  readonly presence: Presence | undefined;
  readonly saving: Required<SavingOptions>;
  readonly verbs: ReadonlyMap<string, Verb>;
}

const NO_COUNTERS = { saveEnded(): void {}, saveRetried(): void {} };

/** For a process with no server, so that its own calls can hear each other. */
let ownPresence: Presence | undefined;

export function presenceOf({ presence }: Outside): Presence {
  if (!presence && !matchMaker.presence) ownPresence ??= new LocalPresence();
  return presence ?? matchMaker.presence ?? ownPresence;
}

/** Does some work with leases and saves, as a room would, and then saves and releases all that it took. */
export async function asScript<T>(outside: Outside, work: (saving: Saving) => Promise<T>): Promise<T> {
  const { catalog, store, saving: options } = outside;
  const prefix = await withTimeout(store.openRoom({ script: true }), options.timeoutMs);
  const source = { prefix, issued: 0, meetsOthers: true, seed: randomUUID(), random: seededRandom };
  const engine = new SavingEngine(new Tree(catalog, source), new Emitter(() => {}));
  const presence = presenceOf(outside);
  const saving = new Saving(engine, { store, presence, saving: options, counters: NO_COUNTERS, script: true });
  try {
    await saving.start();
    return await work(saving);
  } finally {
    await saving.stop();
  }
}

/** The key of an owner, or of one of their extra inventories. Throws a refusal for a bad name. */
export function ownerKeyOf(owner: unknown, name?: string): string {
  try {
    return keyOf("player", owner, name);
  } catch (error) {
    throw new RefusalSignal(refusal("bad_request", (error as Error).message));
  }
}

/** Turns what some work throws into a refusal. `advice` follows a failure of the store. */
export async function orRefusal<T, Code extends string = never>(
  outside: Outside,
  advice: string,
  work: (outside: Outside<MailStore>) => Promise<Outcome<T, Code>>,
): Promise<Outcome<T, Code>> {
  const { store } = outside;
  try {
    return hasMail(store) ? await work({ ...outside, store }) : refusal("not_accepted", NO_MAIL);
  } catch (error) {
    if (error instanceof RefusalSignal) return error.refusal;
    logError("The store failed.", error);
    return refusal("store_unavailable", advice);
  }
}

/** The stored keys that start with a prefix. */
export async function keysUnder(
  { store, saving }: Pick<Outside, "store" | "saving">,
  prefix: string,
): Promise<string[]> {
  const PAGE = 16;
  const found: string[] = [];
  for (let limit = PAGE; ; limit = Math.min(limit * 4, 1000)) {
    const page = await withTimeout(store.keys(found.at(-1) ?? prefix, limit), saving.timeoutMs);
    const matching = page.filter((key) => key.startsWith(prefix));
    found.push(...matching);
    if (matching.length < limit) return found;
  }
}

import { quote } from "../../catalog/json.ts";
import { notFound } from "../../engine/arguments.ts";
import { type Change, inventoriesTouched } from "../../engine/changes.ts";
import { type Outcome, type Refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { isParcelKey, ownerOf, parseKey } from "../../saving/keys.ts";
import { type Lease, leaseKeyOf } from "../../saving/lease.ts";
import type { LeaseRequest } from "../../saving/lease-request.ts";
import { type EditMessage, readMessage, toMessageRow } from "../../saving/mail/messages.ts";
import { isGameVerb, runStep, type Step } from "../../saving/mail/steps.ts";
import type { Saving } from "../../saving/saving.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { GrantRow } from "../../stores/store.ts";
import type { RunContext, Verb } from "../../verbs/define-verb.ts";
import type { Client, Player } from "../../verbs/player.ts";
import { parseRequest, unwrap } from "../requests/parse.ts";
import { toRefusal } from "../requests/pipeline.ts";
import { syncAnswer } from "../sync-answer.ts";

export type EditOutcome = NonNullable<EditMessage["outcome"]>;

/** How to load an owner's inventory for an edit: as it was stored, and only for as long as nobody else wants it. */
export function requestForEdit(key: string): LeaseRequest {
  // A main inventory's rows do not say whose it is, as an extra one's do.
  const belongsTo = (main: string): string | undefined => (ownerOf(key) === key ? main : undefined);
  return { key, saved: true, yields: true, inbox: true, needsMain: true, belongsTo, onTaken(): void {} };
}

/**
 * Runs an edit under `lease`, which was held when its row was read. One save has its changes, its claim and its
 * outcome, a refusal too. Resolves before that save, with undefined if the edit goes on waiting.
 */
export async function runEdit(
  { engine, leases }: Saving,
  verbs: ReadonlyMap<string, Verb>,
  lease: Lease,
  row: GrantRow,
): Promise<EditOutcome | undefined> {
  const edit = readMessage(row) as EditMessage;
  const borrowed: Lease[] = [];
  try {
    for (const key of edit.others) {
      const taken = leases.get(key) ? undefined : await leases.acquire(requestForEdit(key));
      if (taken?.ok) borrowed.push(taken.value);
    }
    const home = leases.get(edit.home);
    const all = [lease, ...edit.others.map((key) => leases.get(key))];
    if (!home || all.some((each) => each?.status !== "held")) return undefined;

    const put: GrantRow[] = [];
    const record = (outcome: Outcome<unknown[]>): void => {
      put[0] = toMessageRow(row.key, row.id, { ...edit, outcome }, row.at);
    };
    const options = { reliesOn: lease, claims: [{ key: row.key, id: row.id }], grants: { put, deleted: [] } };
    const run = (tx: Transaction): void => {
      // A first load that failed leaves a key with an epoch and no rows.
      if (home.main === undefined) refuse("not_found", "The owner has no such saved inventory.");
      const context = contextOf(engine, tx, home);
      const each = (step: Step): unknown =>
        isGameVerb(step.verb) ? runGameVerb(verbs, context, step) : runStep(tx, step, context.inventory);
      record({ ok: true, value: edit.steps.map(each) });
    };
    let outcome: Outcome<void>;
    try {
      const check = (changes: readonly Change[]) => checkConfined(engine, row.key, changes);
      outcome = engine.transact(run, { ...options, reason: edit.reason, check });
    } catch (error) {
      outcome = toRefusal(error);
    }
    const refused = outcome.ok ? undefined : outcome;
    if (refused?.code === "store_unavailable") return undefined;
    if (refused && !engine.transact(() => record(refused), options).ok) return undefined;
    return (readMessage(put[0] as GrantRow) as EditMessage).outcome;
  } finally {
    for (const each of borrowed) void leases.release(each);
  }
}

function isOwners(engine: SavingEngine, ownerKey: string, id: string): boolean {
  return ownerOf(leaseKeyOf(engine.inventoryOf(id)) ?? "") === ownerKey;
}

/** An edit has the same outcome wherever it runs, so the rest of a room does not exist to it. */
function checkConfined(engine: SavingEngine, ownerKey: string, changes: readonly Change[]): Refusal | undefined {
  for (const id of inventoriesTouched(changes)) {
    if (!isOwners(engine, ownerKey, id) && !isParcelKey(leaseKeyOf(engine.inventoryOf(id)) ?? "")) return notFound(id);
  }
  return undefined;
}

const needsPlayer = (what: string): never =>
  refuse("bad_request", `${what}, which an edit from outside does not have.`);

const NO_CLIENT = new Proxy({}, { get: () => needsPlayer("The verb uses a client") }) as Client;

function contextOf(engine: SavingEngine, tx: Transaction, { key, main = "", inbox = "" }: Lease): RunContext<string> {
  const ownerKey = ownerOf(key);
  const usesClient = (): never => needsPlayer("The verb uses a client");
  const player: Player = {
    ...{
      sessionId: "",
      client: NO_CLIENT,
      connected: false,
      lastRoomCrashed: false,
      ended: undefined,
      opened: new Map(),
    },
    ...{ owner: parseKey(ownerKey)?.name, ownerKey, inventory: main, inbox },
    ...{ open: usesClient, close: usesClient, abort: usesClient },
  };
  return {
    tx: tx as RunContext<string>["tx"],
    inventory: main,
    client: NO_CLIENT,
    player,
    reads: engine,
    refuse: refuse as RunContext<string>["refuse"],
    use: (module) => needsPlayer(`The verb uses the module ${quote(module)}`),
    check: (id) => (isOwners(engine, ownerKey, id) ? undefined : notFound(id)),
    allows: usesClient,
  };
}

function runGameVerb(verbs: ReadonlyMap<string, Verb>, context: RunContext<string>, step: Step): unknown {
  const { verb, input, references } = parseRequest(verbs, unwrap(step));
  const field = (["durationMs", "wait", "after", "plan", "handle", "alias"] as const).find((name) => verb[name]);
  if (field) needsPlayer(`"${verb.name}" has \`${field}\`, and so needs a player`);
  for (const { type, id } of references) refuseIf(type === "id" ? notFound(id) : context.check(id, "put"));
  syncAnswer("authorize", verb.authorize?.(context, input));
  return syncAnswer("run", verb.run?.(context, input));
}

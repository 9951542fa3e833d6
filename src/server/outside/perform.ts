// An edit is stored first, and then claimed by whoever holds its inventory: the player's room, or else this process.
import { isDeepStrictEqual } from "node:util";
import { quote } from "../../catalog/json.ts";
import { refusal } from "../../engine/outcome.ts";
import { logError } from "../../log.ts";
import { markCrash } from "../../saving/crash-mark.ts";
import { type Answer, Handover, type HandoverListener, pollMsOf } from "../../saving/handover.ts";
import { type EditMessage, editId, readMessage, toMessageRow } from "../../saving/mail/messages.ts";
import type { Step } from "../../saving/mail/steps.ts";
import { ASKS_BEFORE_FORCE } from "../../saving/take.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import { DEAD_HOLDER, type GrantRow, type HoldRow, type MailStore } from "../../stores/store.ts";
import type { OwnerId } from "../join-options.ts";
import { type EditOutcome, requestForEdit, runEdit } from "../mail/run-edit.ts";
import { checkEdit, type PerformOptions, route } from "./edit-row.ts";
import { asScript, type Outside, ownerKeyOf, presenceOf } from "./script.ts";

export const UNKNOWN = "The edit may or may not have happened. Call again with the same key to learn which.";
const RETRY_MS = 25;

export async function perform(
  outside: Outside<MailStore>,
  owner: OwnerId,
  given: readonly Step[],
  options: PerformOptions,
): Promise<EditOutcome> {
  const { store, saving } = outside;
  const timed = <T>(call: Promise<T>): Promise<T> => withTimeout(call, saving.timeoutMs);
  const steps = checkEdit(given, options);
  const { key, name, reason } = options;
  const [mainKey, homeKey] = [ownerKeyOf(owner), ownerKeyOf(owner, name)];
  const edit: EditMessage = { type: "edit", steps, reason, ...(await route(outside, steps, mainKey, homeKey)) };
  const hold = await timed(store.findHold(edit.target));
  if (hold.epoch === 0 || (edit.target !== homeKey && (await timed(store.findHold(homeKey))).epoch === 0)) {
    return refusal("not_found", `${quote(owner)} has no saved inventory${name ? ` named ${quote(name)}` : ""}.`);
  }
  const row = toMessageRow(mainKey, editId(key), edit);
  if (await timed(store.addGrant(row))) return awaitOutcome(outside, row, hold);

  const first = await timed(store.findGrant(row.key, row.id));
  const stored = first && (readMessage(first) as EditMessage);
  if (!first || !stored) return refusal("store_unavailable", UNKNOWN);
  if (!isDeepStrictEqual([stored.steps, stored.home, stored.reason], [steps, homeKey, reason])) {
    return refusal("bad_request", `The key ${quote(key)} has been used for other steps.`);
  }
  return stored.outcome ?? awaitOutcome(outside, first);
}

/**
 * `known` was read before the row was found waiting, as each later hold is. So if the key can still be taken from it,
 * only its holder, if it has one, can have claimed the row since.
 */
async function awaitOutcome(outside: Outside<MailStore>, row: GrantRow, known?: HoldRow): Promise<EditOutcome> {
  const { store, saving } = outside;
  const { takeoverMs, timeoutMs, grantPollMs } = saving;
  const { target } = readMessage(row) as EditMessage;
  const start = Date.now();
  /** What the holder of an epoch last said, and when that was, or else when it was first asked. */
  let last: { epoch: number; at: number; answer?: Answer["answer"] } = { epoch: 0, at: start };
  /** How often it has been asked since. Time alone would blame it for a slow store. */
  let asks = 0;
  let handover: Handover | undefined;
  try {
    for (let hold = known; ; hold = undefined) {
      if (!hold) {
        hold = await withTimeout(store.findHold(target), timeoutMs);
        const stored = await withTimeout(store.findGrant(row.key, row.id), timeoutMs);
        if (stored?.waiting === false) return (readMessage(stored) as EditMessage).outcome as EditOutcome;
        if (!stored || hold.epoch === 0) return refusal("not_found", "The owner has been erased.");
      }
      const { epoch, holder } = hold;
      if (last.epoch !== epoch) [last, asks] = [{ epoch, at: Date.now() }, 0];
      // A room that this process cannot reach finds the edit by polling, so only one that has missed a poll is dead.
      const patienceMs = (holder === null ? 0 : (pollMsOf(holder) ?? grantPollMs)) + takeoverMs;
      if (Date.now() - start > patienceMs + timeoutMs) return refusal("store_unavailable", UNKNOWN);
      const isFree = holder === null || last.answer === "gone";
      const isSilent = asks >= ASKS_BEFORE_FORCE && Date.now() - last.at > patienceMs;
      if (isFree || holder === DEAD_HOLDER || isSilent) {
        const outcome = await runHere(outside, row, target, hold, !isFree);
        if (outcome) return outcome;
        await pause();
        continue;
      }
      // It has looked once, and could not run the edit yet.
      if (last.answer === "checked") await pause();
      if (!handover) {
        handover = new Handover(presenceOf(outside), HOLDS_NOTHING, 0);
        await withTimeout(handover.start(), timeoutMs);
      }
      const heard = await handover.ask(holder, target, takeoverMs / ASKS_BEFORE_FORCE, { type: "grant" });
      asks = heard ? 0 : asks + 1;
      if (heard) last = { epoch, at: Date.now(), answer: heard.answer };
    }
  } finally {
    handover?.stop().catch((error) => logError("A script could not leave the presence.", error));
  }
}

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

const HOLDS_NOTHING: HandoverListener = { onAsk: () => "gone", onMail: () => "gone", busyMs: () => 0 };

/** Undefined if somebody else took the inventory or ran the edit first, or the save failed. */
function runHere(
  outside: Outside<MailStore>,
  row: GrantRow,
  key: string,
  from: HoldRow,
  forced: boolean,
): Promise<EditOutcome | undefined> {
  return asScript(outside, async (saving) => {
    const taken = await saving.leases.acquire({ ...requestForEdit(key), from });
    if (!taken.ok) return taken.code === "store_unavailable" ? refusal(taken.code, UNKNOWN) : undefined;
    if (forced && key === row.key) markCrash(saving.engine, taken.value);
    const { store, verbs } = outside;
    const { timeoutMs } = outside.saving;
    const isWaiting = from.holder === null || (await withTimeout(store.findGrant(row.key, row.id), timeoutMs))?.waiting;
    const outcome = isWaiting ? await runEdit(saving, verbs, taken.value, row) : undefined;
    const saved = saving.saved();
    void saving.leases.release(taken.value);
    return (await withTimeout(saved, timeoutMs)).ok ? outcome : undefined;
  });
}

import type { Client } from "@colyseus/core";
import { publicValue } from "../../catalog/public-state.ts";
import { type Outcome, type Refusal, RefusalSignal, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { logError } from "../../log.ts";
import type { Saving } from "../../saving/saving.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import type { RunContext, Steps, Verb, VerbContext } from "../../verbs/define-verb.ts";
import type { Connection } from "../limits/connection.ts";
import type { Reply } from "../limits/reply-cache.ts";
import type { Session } from "../players/session.ts";
import type { Counters } from "../stats/counters.ts";
import { syncAnswer } from "../sync-answer.ts";
import type { AccessRules } from "./access-rules.ts";
import { costOf, Meter } from "./costs.ts";
import { type Call, type Envelope, parseRequest, unwrap } from "./parse.ts";
import { replyFor, withoutHidden } from "./reply.ts";
import { type Veto, vetoedBy } from "./rules.ts";
import type { Waits } from "./waits.ts";

const SERVER_ERROR = Object.freeze(refusal("server_error", "The server failed to handle the request."));
export const TOO_FAST = Object.freeze(refusal("rate_limited", "The client is asking for too much. Try again soon."));
const HANDLER_FAILED = Object.freeze(refusal("server_error", "The action's cost was paid, but its handler failed."));
const BAD_NUMBERING = "seq and ack are whole numbers from 1 that go together, and predicted needs both.";
const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_ALIASES = 8;
/** A group commit: a reply waits for the next patch anyway, so its save may wait this long for others to share it. */
const COMMIT_DELAY_MS = 10;

export interface PipelineParts {
  readonly verbs: ReadonlyMap<string, Verb>;
  readonly engine: SavingEngine;
  readonly access: AccessRules;
  readonly waits: Waits;
  readonly modules: { has(name: string): boolean; use(name: string): unknown };
  readonly counters: Counters;
  readonly veto: Veto | undefined;
  readonly saving: Saving;
  nextPatch(client: Client): Promise<void>;
}

type AnySteps = Steps<object, unknown, string>;

/** The one way in for all that a player does. */
export class Pipeline {
  readonly #parts: PipelineParts;

  constructor(parts: PipelineParts) {
    this.#parts = parts;
  }

  /**
   * Takes a request from its arrival to its reply. Unless its verb waits, it is applied before this returns. It never
   * rejects, and returns a plain refusal for a message that did nothing and was not paid for.
   * Without a `connection` it is the server's own, which is not numbered, limited or held back for a patch.
   */
  handle(session: Session, message: unknown): Promise<Outcome<unknown>>;
  handle(session: Session, message: unknown, connection: Connection): Promise<Reply["body"]> | Refusal;
  handle(session: Session, message: unknown, connection?: Connection): Promise<Reply["body"]> | Refusal {
    const { engine, access, waits, counters, veto, saving, nextPatch } = this.#parts;
    const envelope = unwrap(message);
    const { numbering } = envelope;

    // Deduplicate: a request that comes again gets its first reply, and none of the rest happens.
    return this.#once(session, envelope, connection, async (): Promise<Reply> => {
      // Limit.
      if (connection && !session.budget.admit()) {
        session.budget.refusals.add(1);
        return { body: counters.answered(session.sessionId, envelope, TOO_FAST), cost: 0 };
      }
      while (session.queue) await session.queue;
      const meter = new Meter(engine.tree, session, connection !== undefined);
      let outcome: Outcome<unknown>;
      let patch: Promise<void> | undefined;
      try {
        // Parse and authorize.
        if (numbering === null) refuse("bad_request", BAD_NUMBERING);
        const context = this.#contextOf(session);
        meter.parsing(message);
        let call = this.#resolve(context, envelope);

        // Wait for what is overdue in the inventories that it can touch, and for this room's turn at the shared ones that
        // it names. Then check it against what they hold.
        const behind = this.#catchUp(session, call);
        if (behind) (await this.#holdBack(session, behind))();
        const keys = !call.verb.query && saving.shared.neededFor(call.references);
        if (keys) refuseIf((await this.#awaitTurn(session, keys))());
        if (behind || keys) call = this.#resolve(context, envelope);
        session.setHandled(numbering);
        const { verb, input } = call;
        meter.add(costOf(context, call, access.costs));

        // Veto.
        if (veto && !verb.query) {
          const asker = { client: session.client, inventory: session.inventory };
          refuseIf(vetoedBy("veto", veto({ ...input, verb: verb.name }, asker)));
        }

        if (verb.handle) {
          outcome = await meter.opening(() => verb.handle?.(context, input) ?? SERVER_ERROR);
          if (outcome.ok) outcome = { ok: true, value: this.#valueOf(verb, outcome.value) };
        } else {
          const steps: AnySteps = syncAnswer("plan", verb.plan?.(context, input)) ?? verb;
          const { durationMs = 0, timeoutMs = DEFAULT_TIMEOUT_MS, reason = verb.name } = steps;
          const options = { reason, players: [session] };
          const run = (tx: Transaction): unknown =>
            this.#valueOf(verb, steps.run?.(this.#contextOf(session, tx) as RunContext<string>, input));

          // Wait, if the verb does, unless a dry run shows that it is in vain. Access may be lost meanwhile.
          if (durationMs > 0 || steps.wait) {
            const trial = meter.searching(() => engine.can(run, options));
            if (!trial.ok) refuseIf(trial);
            const decide = (signal: AbortSignal) => steps.wait?.({ ...this.#contextOf(session), signal }, input);
            (await waits.begin(session, call.references, { durationMs, timeoutMs, decide }))();
            this.#authorize(this.#contextOf(session), call);
          }

          // Before the transaction, whose listeners may end the session: what is paid for needs its inventory.
          const endHandler = steps.after && session.beginHandler(timeoutMs);
          try {
            // Run, and check the rules.
            outcome = meter.searching(() => engine.transact(run, options));
            // It may have reached a shared inventory that it did not name, or outlasted its turn.
            for (let more = saving.shared.neededBy(outcome); more; more = saving.shared.neededBy(outcome)) {
              refuseIf((await this.#awaitTurn(session, more))());
              this.#authorize(this.#contextOf(session), call);
              outcome = meter.searching(() => engine.transact(run, options));
            }
            if (connection && !steps.after) patch = nextPatch(session.client);

            // Save.
            const stored = outcome.ok ? await saving.saved(patch ? COMMIT_DELAY_MS : 0) : outcome;
            if (!stored.ok) outcome = stored;
            else if (steps.after) outcome = await this.#after(session, steps, call, outcome, timeoutMs);
          } finally {
            endHandler?.();
          }
        }
      } catch (error) {
        outcome = toRefusal(error);
        session.setHandled(numbering);
      }
      counters.answered(session.sessionId, envelope, outcome);
      if (!connection) return { body: outcome, cost: 0 };

      // Patch: a reply would overtake it. It may have gone during the save, but an undoing shows only in a later one.
      await ((outcome.ok && patch) || nextPatch(session.client));

      // Reply.
      if (!outcome.ok) outcome = withoutHidden(outcome, (type, id) => this.#sees(session, type, id));
      return replyFor(engine.catalog, outcome, envelope);
    });
  }

  #once(
    session: Session,
    envelope: Envelope,
    connection: Connection | undefined,
    perform: () => Promise<Reply>,
  ): Promise<Reply["body"]> | Refusal {
    const reply = (): Promise<Reply> => perform().catch((error) => ({ body: toRefusal(error), cost: 0 }));
    if (!connection) return reply().then(({ body }) => body);
    const [{ replies }, { numbering }] = [session, envelope];
    const answer = numbering ? replies.once(numbering, connection, reply) : replies.unnumbered(connection, reply);
    return "ok" in answer ? this.#parts.counters.answered(session.sessionId, envelope, answer) : answer;
  }

  #catchUp({ inventory, inbox, opened }: Session, { references }: Call): Promise<void> | undefined {
    const { due } = this.#parts.saving;
    return due.isIdle
      ? undefined
      : due.catchUp([inventory, inbox, ...opened.keys(), ...references.map(({ id }) => id)]);
  }

  /** Like `#holdBack`. The function gives the refusal if the leases could not be had. */
  #awaitTurn(session: Session, keys: readonly string[]): Promise<() => Refusal | undefined> {
    const held = this.#parts.saving.shared.hold(keys);
    return this.#holdBack(
      session,
      held.then((outcome) => (outcome.ok ? undefined : outcome)),
    );
  }

  /**
   * Holds a player's later requests back until the function that this resolves with is called, which gives the work's
   * result. Go on in the same turn as that.
   */
  async #holdBack<T>(session: Session, work: Promise<T>): Promise<() => T> {
    const { promise, resolve } = Promise.withResolvers<void>();
    session.queue = promise;
    const result = await work;
    return () => {
      if (session.queue === promise) session.queue = undefined;
      resolve();
      return result;
    };
  }

  /** The authorized request that a message is, or stands for. */
  #resolve(context: VerbContext<string>, envelope: Envelope, aliases = 0): Call {
    const call = this.#authorize(context, parseRequest(this.#parts.verbs, envelope));
    const alias = syncAnswer("alias", call.verb.alias?.(context, call.input));
    if (alias && aliases === MAX_ALIASES) throw new Error(`The aliases of "${call.verb.name}" do not end.`);
    return alias ? this.#resolve(context, unwrap(alias), aliases + 1) : call;
  }

  /** Throws a refusal unless the player may touch all that a request names. */
  #authorize(context: VerbContext<string>, call: Call): Call {
    const { player } = context;
    refuseIf(player.ended);
    for (const reference of call.references) refuseIf(this.#parts.access.check(player, reference));
    syncAnswer("authorize", call.verb.authorize?.(context, call.input));
    return call;
  }

  async #after(
    session: Session,
    steps: AnySteps,
    { verb, input }: Call,
    outcome: Outcome<unknown>,
    timeoutMs: number,
  ): Promise<Outcome<unknown>> {
    try {
      const value = await withTimeout(Promise.resolve(steps.after?.(this.#contextOf(session), input)), timeoutMs);
      return value === undefined ? outcome : { ok: true, value: this.#toJson(value) };
    } catch (error) {
      logError(`The handler of "${steps.reason ?? verb.name}" failed.`, error);
      return HANDLER_FAILED;
    }
  }

  #sees(session: Session, type: "item" | "parent", id: string): boolean {
    return !session.ended && !this.#parts.access.check(session, { type, id, need: "read" });
  }

  /** A game's verb can return anything. A promise is left for the transaction to refuse. */
  #valueOf({ name }: Verb, value: unknown): unknown {
    return name.includes("/") && !(value instanceof Promise) ? this.#toJson(value) : value;
  }

  /** Secrets go before the copy, in which an item's state can no longer be told from other objects. */
  #toJson(value: unknown): unknown {
    const text = JSON.stringify(publicValue(this.#parts.engine.catalog, value));
    return text === undefined ? undefined : JSON.parse(text);
  }

  #contextOf(player: Session, tx?: Transaction): VerbContext<string> {
    const { verbs, engine, access, modules } = this.#parts;
    const context: VerbContext<string> & { tx: Transaction | undefined } = {
      tx,
      inventory: player.inventory,
      client: player.client,
      player,
      reads: engine,
      refuse: refuse as VerbContext<string>["refuse"],
      use: <Api>(module: string): Api =>
        modules.has(module) ? (modules.use(module) as Api) : refuse("not_accepted", `This room has no ${module}.`),
      check: (id, need) => access.check(player, { type: engine.item(id) ? "item" : "parent", id, need }),
      allows: (request) => {
        try {
          return Boolean(this.#authorize(context, parseRequest(verbs, unwrap(request))));
        } catch (error) {
          if (error instanceof RefusalSignal) return false;
          throw error;
        }
      },
    };
    return context;
  }
}

export function toRefusal(error: unknown): Refusal {
  if (error instanceof RefusalSignal) return error.refusal;
  logError("A request failed.", error);
  return SERVER_ERROR;
}

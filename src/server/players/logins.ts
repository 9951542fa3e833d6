import { type Client, ErrorCode, ServerError } from "@colyseus/core";
import { clearCrashMark, markCrash } from "../../saving/crash-mark.ts";
import type { Leases } from "../../saving/leases.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import { checkTemplate } from "../check-template.ts";
import type { RestoredSeat } from "../colyseus/dev-mode.ts";
import type { Visit } from "../colyseus/visit.ts";
import type { JoinOptions, OwnerId } from "../join-options.ts";
import { Budgets } from "./budgets.ts";
import type { CheckedPlayerOptions } from "./options.ts";
import { leaseRequestFor } from "./player-lease.ts";
import { LEFT, type Players } from "./players.ts";
import { NEWER_LOGIN, Session } from "./session.ts";
import type { Takeovers } from "./takeovers.ts";

const NO_OWNER =
  "This client has no owner id, so its inventory could not be saved. Return { id } from onAuth, " +
  "or pass InventoryPlugin an `owner` function.";

export interface LoginsParts {
  readonly engine: SavingEngine;
  readonly options: CheckedPlayerOptions;
  readonly players: Players;
  readonly takeovers: Takeovers;
  readonly leases: Leases;
  readonly mailboxes: { readonly waitsForJoin: boolean; check(ownerKey: string): Promise<void> };
}

/** Turns each visit into a session: finds out whose it is, and loads their inventory. */
export class Logins {
  readonly #parts: LoginsParts;
  readonly #budgets: Budgets;
  readonly #sessions = new WeakMap<Visit, Session>();
  readonly #logins = new WeakMap<Session, { readonly visit: Visit; readonly seat: RestoredSeat }>();
  #restored = new Map<string, RestoredSeat>();

  constructor(parts: LoginsParts) {
    this.#parts = parts;
    this.#budgets = new Budgets(parts.options, parts.engine);
  }

  /** Throws to refuse the join. */
  async join(visit: Visit, joinOptions: JoinOptions): Promise<void> {
    const { engine, leases, options, takeovers, mailboxes } = this.#parts;
    const session = new Session(visit.client, options.limits.requestsPerSecond);
    this.#sessions.set(visit, session);
    const seat = await this.#seatOf(visit.client, joinOptions);
    this.#logins.set(session, { visit, seat });
    session.owner = seat.owner;
    await this.#budgets.admitJoin(session);
    await this.#takeSessionId(session);
    if (session.ended) refuseJoin(session.ended);
    const outcome = await leases.acquire(
      leaseRequestFor(leases, session, [session], {
        ...seat,
        patienceMs: options.saving.leaveMs,
        onAsked: () => takeovers.ask(session, visit),
        onTaken: () => takeovers.lose(session, visit),
      }),
    );
    if (outcome.ok) session.lastRoomCrashed = markCrash(engine, outcome.value);
    // The player can leave, and the room can close, while the store is being waited for.
    if (session.ended && outcome.ok) void leases.release(outcome.value);
    if (session.ended) refuseJoin(session.ended);
    if (!outcome.ok) refuseJoin(outcome);
    const lease = outcome.value;
    if (lease.status !== "held") refuseJoin(NEWER_LOGIN);
    session.lease = lease;
    session.inboxHidden = !options.inbox.visible;
    session.setUnavailable(lease.key, lease.unavailable);
    this.#budgets.chargeJoin(session);
    await mailboxes.check(lease.key);
    if (session.ended) refuseJoin(session.ended);
    session.reachable = true;
  }

  async completeJoin(visit: Visit): Promise<void> {
    const { engine, players, mailboxes } = this.#parts;
    const session = this.#sessions.get(visit) as Session;
    players.completeJoin(session);
    if (session.lease && session.lastRoomCrashed) clearCrashMark(engine, session.lease);
    if (mailboxes.waitsForJoin) await mailboxes.check(session.ownerKey);
  }

  reconnect(visit: Visit): void {
    const session = this.#sessions.get(visit);
    if (session) this.#parts.players.connect(session, visit.client);
  }

  leave(visit: Visit): void {
    const session = this.#sessions.get(visit);
    if (session) this.#parts.players.remove(session, session.replaced ? NEWER_LOGIN : LEFT);
  }

  seats(): [string, RestoredSeat][] {
    return [...this.#parts.players.sessions].flatMap(([sessionId, session]) => {
      const seat = this.#logins.get(session)?.seat;
      return seat && !session.ended ? [[sessionId, seat]] : [];
    });
  }

  restoreSeats(seats: Iterable<readonly [string, RestoredSeat]>): void {
    this.#restored = new Map(seats);
  }

  /** Lets the `onLeave` of a restored seat that nobody came back to find a player, who has nothing here. */
  async whileAbsent(client: Client, onLeave: () => Promise<void>): Promise<void> {
    const { options, players } = this.#parts;
    const session = new Session(client, options.limits.requestsPerSecond);
    session.reachable = this.#restored.delete(client.sessionId);
    const done = session.beginHandler();
    players.remove(session);
    await onLeave().finally(done);
  }

  async #seatOf(client: Client, joinOptions: JoinOptions): Promise<RestoredSeat> {
    const { catalog, store, template: chooseTemplate, owner: chooseOwner = defaultOwner } = this.#parts.options;
    const restored = this.#restored.get(client.sessionId);
    this.#restored.delete(client.sessionId);
    const owner = restored ? restored.owner : ((await chooseOwner(client, joinOptions)) ?? undefined);
    if (owner === undefined && store.durable) throw new ServerError(ErrorCode.AUTH_FAILED, NO_OWNER);
    const kept = restored && catalog.template(restored.template)?.id;
    const template =
      typeof chooseTemplate === "string" ? chooseTemplate : (kept ?? (await chooseTemplate(client, joinOptions)));
    checkTemplate(catalog, template);
    return { owner, template };
  }

  /** `static onAuth` can give two clients one session id. The newer replaces the older, whoever their owners are. */
  async #takeSessionId(session: Session): Promise<void> {
    const { players, takeovers } = this.#parts;
    while (!session.ended) {
      const older = players.sessions.get(session.sessionId);
      const visit = older && this.#logins.get(older)?.visit;
      if (!older || !visit) return players.add(session);
      const refused = await takeovers.replace(older, visit);
      if (refused) refuseJoin(refused);
    }
  }
}

function refuseJoin({ code, message }: { readonly code: string; readonly message: string }): never {
  // A veto is in the game's own words.
  throw new ServerError(ErrorCode.APPLICATION_ERROR, code === "vetoed" ? message : `Inventory: ${message}`);
}

function defaultOwner({ auth }: Client): OwnerId | undefined {
  return auth?.id ?? auth?.userId;
}

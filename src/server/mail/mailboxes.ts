import { logError } from "../../log.ts";
import type { UnavailableItem } from "../../protocol/records.ts";
import { grantSubject } from "../../saving/backoff.ts";
import { isParcelKey, ownerOf } from "../../saving/keys.ts";
import type { Lease } from "../../saving/lease.ts";
import { collect, hasRoomForParcel } from "../../saving/mail/collect.ts";
import { type Message, type ParcelNotice, readMessage } from "../../saving/mail/messages.ts";
import { dueAt } from "../../saving/mail/parcel.ts";
import type { PollListener } from "../../saving/poll.ts";
import type { Saving } from "../../saving/saving.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import type { GrantRow } from "../../stores/store.ts";
import type { CheckedOptions } from "../options.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import type { Timers } from "../timers.ts";
import { payGrant } from "./pay-grant.ts";
import { PendingParcels } from "./pending-parcels.ts";
import { runEdit } from "./run-edit.ts";

export interface MailboxesParts {
  readonly saving: Saving;
  readonly options: CheckedOptions;
  readonly players: Players;
  readonly timers: Timers;
}

/** What a room has of one owner's. */
interface Holdings {
  readonly leases: ReadonlyMap<string, Lease>;
  /** Their session, if it can take grants and parcels. */
  readonly session: Session | undefined;
}

/** One reading of an owner's mail. */
interface Round {
  started: boolean;
  readonly done: Promise<void>;
  readonly saved: Promise<unknown>;
}

/** Deals with one row. It adds the items of a grant that cannot be made to `unpaid`. */
type Task = (unpaid: UnavailableItem[]) => unknown;

/** Deals with what waits for the owners whose inventories a room holds: grants, edits from outside, and parcels. */
export class Mailboxes implements PollListener {
  /** A game's rules may need what its `onJoin` sets up. Without any, `onJoin` finds the granted items. */
  readonly waitsForJoin: boolean;
  readonly #parts: MailboxesParts;
  readonly #pending: PendingParcels;
  /** Each lease's latest round. Until a claim is saved the store still lists its row, so the next waits for that. */
  readonly #rounds = new WeakMap<Lease, Round>();
  readonly #alarms = new Map<string, () => void>();
  /** For each session, the parcels that this catalog cannot make, by key. */
  readonly #stuck = new WeakMap<Session, Map<string, readonly UnavailableItem[]>>();

  constructor(parts: MailboxesParts) {
    this.#parts = parts;
    this.waitsForJoin = parts.options.rules.length > 0;
    this.#pending = new PendingParcels(parts.saving, parts.options.limits.pendingParcels);
  }

  /** Resolves when an owner's mail has been dealt with, which is before that is saved. Never rejects. */
  check(ownerKey: string): Promise<void> {
    const leases = this.#leasesOf(ownerKey);
    const earlier = new Set(Array.from(leases.values(), (lease) => this.#rounds.get(lease)));
    const [first] = earlier;
    if (earlier.size === 0) return Promise.resolve();
    if (earlier.size === 1 && first?.started === false) return first.done;
    // Once the room has closed, the game may have closed its store too.
    const isWanted = (): boolean => [...leases.values()].some(({ status }) => status === "held");
    const done = Promise.all(Array.from(earlier, (each) => each?.saved))
      .then(() => {
        round.started = true;
        return isWanted() ? this.#round(ownerKey, leases) : undefined;
      })
      .catch((error) => {
        if (isWanted()) logError("Grants could not be claimed. They go on waiting.", error);
      });
    const round: Round = { started: false, done, saved: done.then(() => this.#parts.saving.saved()) };
    for (const lease of leases.values()) this.#rounds.set(lease, round);
    return done;
  }

  keys(): Set<string> {
    const leases = this.#parts.saving.leases.held().filter(hasMailbox);
    return new Set(leases.map(({ key }) => ownerOf(key)));
  }

  /** The poll's rows may be out of date, so they only decide whether to read them again. */
  onPolled(ownerKey: string, rows: readonly GrantRow[]): void {
    const lease = this.#parts.saving.leases.get(ownerKey);
    const holdings = rows.length > 0 ? this.#holdingsOf(ownerKey) : undefined;
    const [mail, readAt] = [readAll(rows), Date.now()];
    const hasWork = holdings && mail.some(([row, message]) => this.#taskFor(holdings, row, message));
    if (hasWork || (lease && this.#pending.differs(lease, sentIn(mail)))) void this.check(ownerKey);
    else if (holdings) this.#setAlarm(ownerKey, mail, readAt);
  }

  #leasesOf(ownerKey: string): Holdings["leases"] {
    const leases = this.#parts.saving.leases.held(ownerKey).filter(hasMailbox);
    return new Map(leases.map((lease) => [lease.key, lease]));
  }

  #holdingsOf(ownerKey: string, leases = this.#leasesOf(ownerKey)): Holdings {
    const main = leases.get(ownerKey);
    const sessions = main ? [...this.#parts.players.sessions.values()] : [];
    return { leases, session: sessions.find(({ lease, joined }) => lease === main && (joined || !this.waitsForJoin)) };
  }

  /** `leases` were held before the read. Under one that came later, its last holder may have claimed these rows. */
  async #round(ownerKey: string, leases: Holdings["leases"]): Promise<void> {
    const { saving, options } = this.#parts;
    const holdings = this.#holdingsOf(ownerKey, leases);
    const main = holdings.leases.get(ownerKey);
    const endRead = main && this.#pending.beginRead(main);
    const mail = readAll(await withTimeout(options.store.waitingGrants([ownerKey]), options.saving.timeoutMs));
    const readAt = Date.now();
    endRead?.(sentIn(mail));
    const unpaid: UnavailableItem[] = [];
    for (const [row, message] of mail) {
      try {
        await this.#taskFor(holdings, row, message)?.(unpaid);
      } catch (error) {
        logError(`The grant "${row.id}" of "${row.key}" could not be paid. It goes on waiting.`, error);
      }
    }
    holdings.session?.setUnavailable("grants", unpaid);
    if (saving.leases.get(ownerKey) === main) this.#setAlarm(ownerKey, mail, readAt);
  }

  /** Undefined if this room can do nothing about a row now. */
  #taskFor({ leases, session }: Holdings, row: GrantRow, message: Message | Error): Task | undefined {
    const { saving, options } = this.#parts;
    if (message instanceof Error) return () => Promise.reject(message);
    const lease = leases.get((message.type === "parcel" ? undefined : message.target) ?? row.key);
    if (lease?.status !== "held" || saving.backoff.isPaused(grantSubject(row))) return undefined;
    if (message.type === "edit") return () => runEdit(saving, options.verbs, lease, row);
    if (!options.inbox.deliver) return undefined;
    if (message.type === undefined && message.target)
      return (unpaid) => unpaid.push(...payGrant(saving.engine, lease, undefined, row, message));
    if (!session || session.ended) return undefined;
    if (message.type === "parcel") return this.#parcelTask(session, lease, row, message);
    return (unpaid) => unpaid.push(...payGrant(saving.engine, lease, session, row, message));
  }

  #parcelTask(session: Session, lease: Lease, row: GrantRow, notice: ParcelNotice): Task | undefined {
    const { saving } = this.#parts;
    const [now, stuck] = [Date.now(), this.#stuck.get(session) ?? new Map<string, readonly UnavailableItem[]>()];
    if (notice.role === "recipient" && now >= (notice.returnAt ?? Infinity)) {
      const grants = { put: [], deleted: [{ key: row.key, id: row.id }] };
      return () => saving.engine.transact(() => {}, { reliesOn: lease, grants });
    }
    if (now < dueAt(notice, now) || stuck.has(notice.parcel)) return undefined;
    // A deposit that is this room's own stays where it is, and one may be on its way in already.
    const status = saving.leases.get(notice.parcel)?.status;
    if (status === "held" || status === "taking" || !hasRoomForParcel(saving.engine.tree, lease.inbox))
      return undefined;
    const collecting = async (): Promise<void> => {
      const unavailable = await collect(saving, lease, row, notice);
      if (unavailable.length === 0) return;
      this.#stuck.set(session, (this.#stuck.get(session) ?? stuck).set(notice.parcel, unavailable));
      session.setUnavailable(notice.parcel, unavailable);
    };
    // Its room may be dead, and a join must not wait for that to show.
    if (notice.role !== "depositor") return collecting;
    return () => void collecting().catch((error) => logError("A deposit could not be returned.", error));
  }

  /** A parcel that comes due between `readAt` and the next poll does not wait for that. */
  #setAlarm(ownerKey: string, mail: Mail, readAt: number): void {
    const { timers, options } = this.#parts;
    const times = mail.flatMap(([, each]) => ("parcel" in each ? dueAt(each, readAt) : []));
    const next = times.reduce((least, time) => (time > readAt ? Math.min(least, time) : least), Infinity);
    const ms = Math.max(0, next - Date.now());
    this.#alarms.get(ownerKey)?.();
    this.#alarms.delete(ownerKey);
    if (ms > options.saving.grantPollMs) return;
    const ring = (): Promise<void> => {
      this.#alarms.delete(ownerKey);
      return this.check(ownerKey);
    };
    this.#alarms.set(ownerKey, timers.after(ms, ring));
  }
}

function hasMailbox({ key }: Lease): boolean {
  return key.startsWith("player:") && !isParcelKey(key);
}

/** With the error for a row that cannot be read, so that it holds up no other. */
type Mail = readonly (readonly [GrantRow, Message | Error])[];

function readAll(rows: readonly GrantRow[]): Mail {
  return rows.map((row) => {
    try {
      return [row, readMessage(row)];
    } catch (error) {
      return [row, error as Error];
    }
  });
}

function sentIn(mail: Mail): string[] {
  return mail.flatMap(([, message]) => ("parcel" in message && message.own ? message.parcel : []));
}

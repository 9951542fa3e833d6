import type { Outcome } from "../../engine/outcome.ts";
import type { Session } from "../players/session.ts";
import type { Hold } from "../saving/hold.ts";
import type { HoldRequest, Holds } from "../saving/holds.ts";

type LeaseRequest = Omit<HoldRequest, "isWanted" | "onTaken">;

interface Loading {
  readonly outcome: Promise<Outcome<Hold>>;
  /** Undefined stands for the room itself. */
  readonly waiting: Set<Session | undefined>;
}

/** Keys that a world holds only while they are in use. Those who ask for one together share its load. */
export class Leases {
  readonly #holds: Holds;
  readonly #loading = new Map<string, Loading>();
  readonly #loaded = new Map<string, Hold>();

  constructor(holds: Holds) {
    this.#holds = holds;
  }

  held(key: string): Hold | undefined {
    const hold = this.#loaded.get(key);
    return hold?.status === "held" ? hold : undefined;
  }

  /** `onLoaded` runs once for each load, before anybody gets its outcome. */
  async load(
    request: LeaseRequest,
    session: Session | undefined,
    onLoaded: (hold: Hold) => void,
  ): Promise<Outcome<Hold>> {
    const held = this.held(request.key);
    if (held) return { ok: true, value: held };
    const known = this.#loading.get(request.key);
    const waiting = (known?.waiting ?? new Set<Session | undefined>()).add(session);
    const outcome = known?.outcome ?? this.#acquire(request, waiting, onLoaded);
    this.#loading.set(request.key, { outcome, waiting });
    return outcome;
  }

  releaseUnused(isInUse: (hold: Hold) => boolean): void {
    for (const [key, hold] of this.#loaded) {
      if (isInUse(hold) && hold.status === "held") continue;
      this.#loaded.delete(key);
      void this.#holds.release(hold);
    }
  }

  async #acquire(
    request: LeaseRequest,
    waiting: Loading["waiting"],
    onLoaded: (hold: Hold) => void,
  ): Promise<Outcome<Hold>> {
    const isWanted = (): boolean => [...waiting].some((session) => !session?.ended);
    const outcome = await this.#holds.acquire({ ...request, isWanted, onTaken: () => {} });
    this.#loading.delete(request.key);
    if (!outcome.ok) return outcome;
    this.#loaded.set(request.key, outcome.value);
    if (outcome.value.status === "held") onLoaded(outcome.value);
    return outcome;
  }
}

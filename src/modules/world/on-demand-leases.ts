import type { Outcome } from "../../engine/outcome.ts";
import type { Lease } from "../../saving/lease.ts";
import type { LeaseRequest, Leases } from "../../saving/leases.ts";
import type { Session } from "../../server/players/session.ts";

type OnDemandRequest = Omit<LeaseRequest, "isWanted" | "onTaken">;

interface Loading {
  readonly outcome: Promise<Outcome<Lease>>;
  /** Undefined stands for the room itself. */
  readonly waiting: Set<Session | undefined>;
}

/** Keys that a world holds only while they are in use. Those who ask for one together share its load. */
export class OnDemandLeases {
  readonly #leases: Leases;
  readonly #loading = new Map<string, Loading>();
  readonly #loaded = new Map<string, Lease>();

  constructor(leases: Leases) {
    this.#leases = leases;
  }

  held(key: string): Lease | undefined {
    const lease = this.#loaded.get(key);
    return lease?.status === "held" ? lease : undefined;
  }

  /** `onLoaded` runs once for each load, before anybody gets its outcome. */
  async load(
    request: OnDemandRequest,
    session: Session | undefined,
    onLoaded: (lease: Lease) => void,
  ): Promise<Outcome<Lease>> {
    const held = this.held(request.key);
    if (held) return { ok: true, value: held };
    const known = this.#loading.get(request.key);
    const waiting = (known?.waiting ?? new Set<Session | undefined>()).add(session);
    const outcome = known?.outcome ?? this.#acquire(request, waiting, onLoaded);
    this.#loading.set(request.key, { outcome, waiting });
    return outcome;
  }

  releaseUnused(isInUse: (lease: Lease) => boolean): void {
    for (const [key, lease] of this.#loaded) {
      if (isInUse(lease) && lease.status === "held") continue;
      this.#loaded.delete(key);
      void this.#leases.release(lease);
    }
  }

  async #acquire(
    request: OnDemandRequest,
    waiting: Loading["waiting"],
    onLoaded: (lease: Lease) => void,
  ): Promise<Outcome<Lease>> {
    const isWanted = (): boolean => [...waiting].some((session) => !session?.ended);
    const outcome = await this.#leases.acquire({ ...request, isWanted, onTaken: () => {} });
    this.#loading.delete(request.key);
    if (!outcome.ok) return outcome;
    this.#loaded.set(request.key, outcome.value);
    if (outcome.value.status === "held") onLoaded(outcome.value);
    return outcome;
  }
}

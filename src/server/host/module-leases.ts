import { isRecord, quote } from "../../catalog/json.ts";
import { findInventory } from "../../engine/arguments.ts";
import type { Container } from "../../engine/containers/container.ts";
import { RUN } from "../../engine/engine-verbs.ts";
import { setReservedState } from "../../engine/inventory-state.ts";
import { type Outcome, refuse } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { logError } from "../../log.ts";
import { keyOf, personalKey } from "../../saving/keys.ts";
import { LEASE_FIELD, type Lease, leaseKeyOf } from "../../saving/lease.ts";
import type { LeaseRequest } from "../../saving/lease-request.ts";
import type { Leases } from "../../saving/leases.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Player } from "../../verbs/player.ts";
import { checkTemplate } from "../check-template.ts";
import { syncAnswer } from "../sync-answer.ts";
import type { HostLeases, LeaseName, LeaseOptions, ModuleLease } from "./leases.ts";
import { PackedLeases } from "./packed-leases.ts";

export interface LeaseParts {
  readonly engine: SavingEngine;
  readonly leases: Leases;
  /** How to settle a dispute with another room over a lease that this one exists for. */
  readonly raceHooks: Pick<LeaseRequest, "patienceMs" | "onAsked" | "onDenied">;
  /** Closes the room. */
  onFatal(why: string): void;
}

interface Loading {
  readonly outcome: Promise<Outcome<Lease>>;
  /** Undefined stands for the room itself. */
  readonly waiting: Set<Player | undefined>;
}

function keyFor(name: LeaseName, storage: LeaseOptions["storage"] = "store"): string {
  const fields = isRecord(name) ? Object.keys(name).sort().join() : "";
  if (!["chest", "world", "ownerKey,world"].includes(fields)) {
    throw new TypeError(`A lease is named { chest }, { world } or { world, ownerKey }, not ${quote(name)}.`);
  }
  const prefix = storage === "store" ? "" : "unsaved:";
  if ("chest" in name) return prefix + keyOf("chest", name.chest);
  const key = prefix + keyOf("world", name.world);
  if (!("ownerKey" in name)) return key;
  if (/^(unsaved:)?player:[^/]+$/.test(name.ownerKey)) return personalKey(key, name.ownerKey);
  throw new TypeError(`ownerKey must be a player's \`ownerKey\`, not ${quote(name.ownerKey)}.`);
}

/** A load takes the one inventory under such a lease for its main one. */
export function checkTakesMore(lease: ModuleLease | undefined): void {
  if (lease?.main !== undefined) refuse("bad_request", "A lease with a main inventory can have no other.");
}

/** One module's leases. */
export class ModuleLeases implements HostLeases {
  readonly #parts: LeaseParts;
  readonly #loading = new Map<string, Loading>();
  readonly #loaded = new Map<string, Lease>();
  readonly #onDemand = new Map<Lease, NonNullable<LeaseOptions["keepWhile"]>>();
  #packed: PackedLeases | undefined;

  constructor(parts: LeaseParts) {
    this.#parts = parts;
  }

  acquire(name: LeaseName, options: LeaseOptions = {}): Promise<Outcome<ModuleLease>> {
    // Another room asks for an owner's part only once it has the whole.
    return this.#acquire(name, options, { yields: isRecord(name) && "ownerKey" in name, onTaken: () => {} });
  }

  async require(
    name: LeaseName,
    { template, fill }: Pick<LeaseOptions, "template" | "fill"> = {},
  ): Promise<ModuleLease> {
    const { raceHooks, onFatal } = this.#parts;
    const [type, id] = "chest" in name ? ["chest", name.chest] : ["world", name.world];
    const onTaken = (): void => onFatal(`Another room has taken this room's ${type}, so this room closes.`);
    const outcome = await this.#acquire(name, { template, fill }, { yields: false, onTaken, ...raceHooks });
    if (outcome.ok) return outcome.value;
    throw new Error(`The ${type} ${quote(String(id))} cannot be opened. ${outcome.message}`);
  }

  release(lease: ModuleLease): Promise<void> {
    const own = this.#loaded.get(lease.key);
    if (own !== lease) return Promise.resolve();
    this.#loaded.delete(own.key);
    this.#onDemand.delete(own);
    return this.#parts.leases.release(own);
  }

  of(inventoryId: string): ModuleLease | undefined {
    const { engine, leases } = this.#parts;
    return leases.get(leaseKeyOf(engine.inventoryOf(inventoryId)));
  }

  transfer(tx: Transaction, inventoryId: string, lease: ModuleLease, reason?: string): string {
    return tx[RUN]("transfer", (tree) => {
      const from = findInventory(tree, inventoryId);
      checkTakesMore(lease);
      if (this.of(inventoryId)?.awaiting.has(inventoryId)) refuse("locked", "Some of its items stayed in the store.");
      const id = tree.newId();
      const to = tree.setInventory(Object.freeze({ ...from.record, id }));
      setReservedState(tree, id, LEASE_FIELD, lease.key);
      tree.reason = reason ?? tree.reason;
      // No placement rule is asked, as each item keeps its place.
      for (const [index, container] of from.containers.entries()) {
        for (const node of [...container.members]) tree.put(node, to.containers[index] as Container, node.record.place);
      }
      tree.deleteInventory(inventoryId);
      return id;
    });
  }

  releaseUnused(now: number): void {
    for (const [lease, keepWhile] of this.#onDemand) {
      let keep = false;
      try {
        keep = lease.status === "held" && syncAnswer("keepWhile", keepWhile(lease, now));
      } catch (error) {
        logError("A lease's keepWhile threw, so it is released.", error);
      }
      if (keep) continue;
      this.#onDemand.delete(lease);
      void this.release(lease);
    }
  }

  async #acquire(
    name: LeaseName,
    options: LeaseOptions,
    dispute: Omit<LeaseRequest, "key" | "saved">,
  ): Promise<Outcome<Lease>> {
    const { storage = "store", template, templateOf, player } = options;
    if (!["store", "memory", "none"].includes(storage)) throw new TypeError('storage is "store", "memory" or "none".');
    if (template !== undefined) checkTemplate(this.#parts.engine.catalog, template);
    if (template !== undefined && storage === "memory") throw new TypeError("A lease kept in memory has no template.");
    const key = keyFor(name, storage);
    const held = this.#loaded.get(key);
    if (held?.status === "held") return { ok: true, value: held };
    const known = this.#loading.get(key);
    const waiting = (known?.waiting ?? new Set<Player | undefined>()).add(player);
    const isWanted = (): boolean => [...waiting].some((each) => !each?.ended);
    const fill: LeaseOptions["fill"] = (tx, inventory) => syncAnswer("fill", options.fill?.(tx, inventory));
    const request = { key, saved: storage === "store", template, templateOf, fill, isWanted, ...dispute };
    const outcome = known?.outcome ?? this.#load(request, options);
    this.#loading.set(key, { outcome, waiting });
    return outcome;
  }

  async #load(request: LeaseRequest, { storage, keepWhile, onLoaded }: LeaseOptions): Promise<Outcome<Lease>> {
    const { engine, leases } = this.#parts;
    const outcome = await leases.acquire(request);
    this.#loading.delete(request.key);
    if (!outcome.ok || outcome.value.status !== "held") return outcome;
    const lease = outcome.value;
    this.#loaded.set(lease.key, lease);
    if (keepWhile) this.#onDemand.set(lease, keepWhile);
    if (storage === "memory") {
      this.#packed ??= new PackedLeases(engine);
      this.#packed.unpack(lease.key);
    }
    syncAnswer("onLoaded", onLoaded?.(lease));
    return outcome;
  }
}

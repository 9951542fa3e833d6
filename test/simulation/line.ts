// What joins one process to the store and to the others. It is slow, it fails, and its process can freeze or crash.
import { setTimeout as sleep } from "node:timers/promises";
import { memoryStore } from "colyseus-inventory";
import { controlledStore } from "colyseus-inventory/testing";
import { dice } from "./dice.ts";
import { SAVING } from "./game.ts";

const DOWN = "The store is down.";
const typeOf = (key) => (key.includes("/parcel:") ? "parcel" : key.split(":")[0]);

export class Line {
  crashed = false;
  /** Until then it hears no other process, and its calls do not reach the store. */
  frozenUntil = 0;
  store;
  onLoad = (_stored) => {};
  #run;
  /** Answers a crashed process, so that its work comes to an end. */
  #nowhere = memoryStore();

  constructor(run) {
    this.#run = run;
    const store = controlledStore(run.store);
    const sent = new WeakMap();
    store.intercept("save", async (call, save) => {
      // A store never rejects a save that it may have already.
      const again = sent.has(save);
      sent.set(save, (sent.get(save) ?? 0) + 1);
      await this.#reach("save");
      if (this.crashed) return { status: "lost", keys: save.holds.map(({ key }) => key) };
      if (this.#fails("failed save", 60)) throw new Error(DOWN);
      if (!again && this.#fails("rejected save", 60)) return { status: "rejected", reason: DOWN };
      // A new parcel is written without a hold.
      const result = await run.write(call, new Set([...save.holds, ...save.inventories.put].map(({ key }) => key)));
      // A copy that was given up for late may find its room closed, or its lease released.
      if (sent.get(save) === 1) this.#checkExplained(save, result);
      if (this.#fails("unacknowledged save", 60)) throw new Error(DOWN);
      return result;
    });
    const calls = {
      take: (call, key, _epoch, holder) => this.#take(call, key, holder),
      erase: (call, key) => run.write(call, [key]),
      addGrant: (call) => run.write(call, []),
      findGrant: (call) => run.read(call),
      async load(call) {
        const stored = await call();
        this.onLoad(stored);
        return stored;
      },
    };
    for (const method of ["take", "load", "erase", "addGrant", "findHold", "findGrant", "waitingGrants", "search"]) {
      store.intercept(method, async (call, ...args) => {
        await this.#reach(method);
        if (this.crashed) return this.#nowhere[method](...args);
        if (this.#fails("failed call", 400)) throw new Error(DOWN);
        const result = await (calls[method]?.call(this, call, ...args) ?? call());
        if (this.#fails("unacknowledged call", 400)) throw new Error(DOWN);
        return result;
      });
    }
    this.store = store;
  }

  get deaf() {
    return this.crashed || Date.now() < this.frozenUntil;
  }

  /** Whether it has lately missed questions or answers, for which a lease may be forced. */
  get wasDeaf() {
    return this.crashed || Date.now() < this.frozenUntil + SAVING.takeoverMs + SAVING.grantPollMs;
  }

  #fails(name, odds) {
    return this.#run.strikes(name, odds) && this.#run.count(name);
  }

  async #reach(method) {
    const run = this.#run;
    const odds = ["save", "take", "load"].includes(method) ? 6 : 30;
    if (run.faulty && dice.oneIn(odds) && run.count(`slow ${method}`)) await sleep(dice.of([10, 10, 100, 700]));
    while (!this.crashed && Date.now() < this.frozenUntil) await sleep(50);
  }

  async #take(call, key, address) {
    const run = this.#run;
    run.lines.set(address, this);
    const { holder } = await run.store.findHold(key);
    const taken = await call();
    // These leases are held so briefly that a freeze at a random time would seldom find one.
    const isBrief = ["shared", "parcel"].includes(typeOf(key));
    if (taken && isBrief && run.wants(`takeover of a ${typeOf(key)}`) && run.faulty && dice.oneIn(6))
      this.frozenUntil = Math.max(this.frozenUntil, Date.now() + 1000);
    if (!taken || !holder || holder === address) return taken;
    run.count(`takeover of a ${typeOf(key)}`);
    if (this.wasDeaf || run.lines.get(holder).wasDeaf) run.forced.add(`${holder} ${key}`);
    return taken;
  }

  /** The store itself may fail a save only for a lease that was forced because of a freeze. */
  #checkExplained({ holder, holds, items }, result) {
    const run = this.#run;
    const isProbe = holds[0].epoch === 2 ** 31 - 1;
    if (result.status === "saved" || isProbe) return;
    if (result.status === "lost" && result.keys.every((key) => run.forced.has(`${holder} ${key}`))) {
      run.count("lost save");
    } else run.fail(new Error(`A save failed without a fault: ${JSON.stringify({ result, holder, holds, items })}`));
  }
}

// What a process without rooms does, such as a shop or a support tool.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { SavedInventories } from "colyseus-inventory";
import { dice } from "./dice.ts";
import { BANKS, catalog, SAVING, sign, tithe, USERS, WORTH } from "./game.ts";
import { Line } from "./line.ts";
import { byServer } from "./parcels.ts";

export class Outside {
  line;
  /** How many of its jobs have not ended. */
  busy = 0;
  #run;
  #saved;

  constructor(run) {
    this.#run = run;
    this.#start();
  }

  /** Its calls that are under way never answer, and another process takes its place. */
  crash() {
    this.line.crashed = true;
    this.#start();
  }

  begin(job, key) {
    this.busy++;
    this[job](key).then(() => this.busy--, this.#run.fail);
  }

  async grant(key) {
    const kind = dice.of(["coin", "coin", "sword", "helmet", "bag"]);
    const item = kind === "coin" ? { kind, quantity: 50 } : { kind, state: { mark: `MARK${key}` } };
    const owner = dice.of(USERS);
    const contents = kind === "sword" ? [{ kind: "guard", place: { container: "hilt" } }] : [];
    this.#run.ledger.expect(owner, key, WORTH[kind] * (item.quantity ?? 1) + WORTH.guard * contents.length);
    const give = (saved) => saved.grant(owner, [{ ...item, contents }], { key });
    assert.ok((await this.#untilKnown(give)).ok);
    assert.deepEqual(await this.#untilKnown(give), { ok: true, value: { granted: false } });
    this.#run.count("server grant");
  }

  async edit(key) {
    const run = this.#run;
    const owner = dice.of(USERS);
    const edits = this.#edits(owner);
    const kind = run.pick(Object.keys(edits), (name) => `edit ${name}`);
    const { steps, name, worth = 0 } = edits[kind];
    const online = [...run.players].some(({ user }) => user === owner);
    run.ledger.expect(owner, `edit:${key}`, worth);
    const perform = (saved) => saved.perform(owner, steps, { key, name, reason: "edit" });
    const twice = async () => {
      const [first, second] = await Promise.all([0, dice.below(300)].map((ms) => this.#untilKnown(perform, ms)));
      // An owner who was unknown may have joined since.
      if (first.code !== "not_found" && second.code !== "not_found") assert.deepEqual(second, first);
      return first.ok ? first : second;
    };
    const outcome = await (kind === "verb" ? run.ledger.tally(owner, twice) : twice());
    if (!outcome.ok) return run.count("refused edit");
    assert.deepEqual(await run.ledger.outcomeOf(owner, `edit:${key}`), outcome, "an answered edit is not stored");
    run.count(`edit ${kind}`);
    run.count(online ? "edit online" : "edit offline");
  }

  async signBank() {
    const [bank, { line }] = [dice.of(BANKS), this];
    const { ok } = await this.#run.ledger.tally(bank.name, async () => {
      const outcome = await this.#saved.withShared(bank, sign);
      return line.crashed ? { ok: false, code: "disconnected" } : outcome;
    });
    if (ok) this.#run.count("outside withShared");
  }

  #start() {
    this.line = new Line(this.#run);
    this.#saved = new SavedInventories({ catalog, store: this.line.store, verbs: [tithe], saving: SAVING });
  }

  /** Each names items as the store has them now, and says how it changes the total worth. */
  #edits(owner) {
    const some = (key) => dice.of(this.#run.ledger.itemsUnder(key).filter(({ kind }) => kind !== "receipt"))?.id ?? "";
    const [own, stashed] = [some(`player:${owner}`), some(`player:${owner}/stash`)];
    const coins = (verb, quantity) => ({ verb, kind: "coin", quantity });
    const [to, options] = byServer(owner);
    return {
      add: { steps: [coins("add", 7)], worth: 7 },
      buy: { steps: [coins("spend", 13), { verb: "add", kind: "ingot" }], worth: WORTH.ingot - 13 },
      stash: { steps: [coins("add", 2), { verb: "move", item: own }], name: "stash", worth: 2 },
      unstash: { steps: [coins("add", 5), { verb: "move", item: stashed }], worth: 5 },
      "stash alone": { steps: [coins("add", 3)], name: "stash", worth: 3 },
      send: { steps: [{ verb: "send", items: [own], owner: to, ...JSON.parse(JSON.stringify(options)) }] },
      verb: { steps: [{ verb: tithe.name, berries: [] }] },
    };
  }

  /** Calls again with the same key, as the manual says. */
  async #untilKnown(call, afterMs = 0) {
    for (await sleep(afterMs); ; await sleep(100)) {
      const { line } = this;
      const outcome = await call(this.#saved);
      if (!line.crashed && outcome.code !== "store_unavailable") return outcome;
      this.#run.count("unknown result");
    }
  }
}

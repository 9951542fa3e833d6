// The model of what the store must hold. It knows nothing of how the plugin saves.
import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { catalog, USERS, WORLDS, WORTH } from "./game.ts";

const NAMES = new Map([
  ...USERS.map((owner) => [`player:${owner}`, { owner }]),
  ...USERS.map((owner) => [`player:${owner}/stash`, { owner, name: "stash" }]),
  ...WORLDS.map((world) => [`world:${world}`, { world }]),
  ...WORLDS.flatMap((world) => USERS.map((owner) => [`world:${world}/player:${owner}`, { world, owner }])),
  ["chest:vault", { chest: "vault" }],
]);

export class Ledger {
  /** The worth of each grant, by its key. */
  grants = new Map();
  /** For each user, the receipts that they were told of, and those that they may have. */
  receipts = new Map(USERS.map((user) => [user, { least: 0, most: 0 }]));
  #stored = new Map();
  #store;

  constructor(store) {
    this.#store = store;
    this.outside = new SavedInventories({ catalog, store });
  }

  /** After each write to the store, and before the next. */
  async checkStore(keys) {
    for (const key of keys) {
      if (key.includes("/parcel:")) {
        this.#stored.set(key, (await this.#store.load(key)).items);
        continue;
      }
      const copy = await this.outside.read(NAMES.get(key));
      assert.deepEqual(copy?.inbox.unavailable ?? [], [], `${key} has stored items that cannot be placed`);
      this.#stored.set(key, copy ? [...copy.inventories, copy.inbox.id].flatMap((id) => copy.items(id)) : []);
    }
    const items = [...this.#stored.values()].flat();
    assert.equal(new Set(items.map(({ id }) => id)).size, items.length, "an item is stored twice");
    const waiting = new Set((await this.#store.waitingGrants([...NAMES.keys()])).map(({ id }) => id));
    assert.equal(
      items.reduce((sum, { kind, quantity }) => sum + WORTH[kind] * quantity, 0),
      [...this.grants].reduce((sum, [key, worth]) => sum + (waiting.has(key) ? 0 : worth), 0),
      "the store does not hold what was granted",
    );
    for (const user of USERS) this.checkReceipts(user);
  }

  checkReceipts(user) {
    const { least, most } = this.receipts.get(user);
    const held = [`player:${user}`, `player:${user}/stash`]
      .flatMap((key) => this.#stored.get(key) ?? [])
      .filter(({ kind }) => kind === "receipt");
    const stored = held.reduce((sum, { quantity }) => sum + quantity, 0);
    assert.ok(stored >= least, `${user} was told of ${least} receipts, and ${stored} are stored`);
    assert.ok(stored <= most, `${user} may have ${most} receipts, and ${stored} are stored`);
  }
}

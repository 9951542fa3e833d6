// The model of what the store must hold. It knows nothing of how the plugin saves.
import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { BANKS, catalog, LOCKER, MARGIN, USERS, WORLDS, WORTH } from "./game.ts";
import { Listings } from "./market.ts";
import { Parcels } from "./parcels.ts";

const NAMES = new Map([
  ...USERS.map((owner) => [`player:${owner}`, { owner }]),
  ...USERS.map((owner) => [`player:${owner}/stash`, { owner, name: "stash" }]),
  [`player:${LOCKER.owner}/${LOCKER.name}`, LOCKER],
  ...BANKS.map(({ name }) => [`shared:${name}`, { shared: name }]),
  ...WORLDS.map((world) => [`world:${world}`, { world }]),
  ...WORLDS.flatMap((world) => USERS.map((owner) => [`world:${world}/player:${owner}`, { world, owner }])),
  ["chest:vault", { chest: "vault" }],
]);

const MINT = `shared:${encodeURIComponent("$shops/mint")}`;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export class Ledger {
  parcels;
  listings;
  /** The grants and edits that the store has not settled, and the worth of those that it has. */
  #expected = new Set();
  #worth = 0;
  /** For each user's receipts and each bank's signatures: those that were answered, and those that there may be. */
  #tallies = new Map([...USERS, ...BANKS.map(({ name }) => name)].map((name) => [name, { least: 0, most: 0 }]));
  #signatures = new Map();
  /** By the stored count of the mint's stock, which must be saved together with each payment. */
  #ingotsSold = 0;
  #stored = new Map();
  #store;
  #saved;

  constructor(store, count) {
    this.#store = store;
    this.#saved = new SavedInventories({ catalog, store });
    this.listings = new Listings(count);
    this.parcels = new Parcels(count, this.listings);
  }

  /** A grant or an edit is about to be asked for, which changes the total by `worth`. */
  expect(owner, id, worth) {
    this.#expected.add({ owner, id, worth });
  }

  /** Undefined while a grant or an edit is not stored as done. */
  async outcomeOf(owner, id) {
    const row = await this.#store.findGrant(`player:${owner}`, id);
    return row && !row.waiting ? (JSON.parse(row.data).outcome ?? { ok: true }) : undefined;
  }

  itemsUnder(key) {
    return this.#stored.get(key) ?? [];
  }

  /** Asks for something that gives a user a receipt, or a bank a signature. */
  async tally(name, ask) {
    const tally = this.#tallies.get(name);
    tally.most++;
    const outcome = await ask();
    if (outcome.ok) tally.least++;
    else if (outcome.code !== "disconnected") tally.most--;
    this.#checkTally(name);
    return outcome;
  }

  /** After each write to the store, and before the next. */
  async checkStore(keys) {
    // Those that empty come first, so that a sender's bound counts what the whole write left.
    for (const key of keys) this.parcels.underWay.delete(key);
    for (const key of keys) {
      this.#stored.set(key, await this.#read(key));
      if (this.#stored.get(key).length === 0) this.#stored.delete(key);
    }
    const items = [...this.#stored.values()].flat();
    // What a read makes as it catches up on timers is not stored yet, and has a stand-in for an id.
    const ids = items.map(({ id }) => id).filter((id) => !id.startsWith("~"));
    assert.equal(new Set(ids).size, ids.length, "an item is stored twice");
    for (const each of this.#expected) {
      const outcome = await this.outcomeOf(each.owner, each.id);
      if (outcome) this.#expected.delete(each);
      if (outcome?.ok) this.#worth += each.worth;
    }
    assert.equal(
      sum(items.map(({ kind, quantity }) => WORTH[kind] * quantity)),
      this.#worth - this.listings.fees - MARGIN * this.#ingotsSold,
      "the store does not hold what grants and edits gave, less the market's fees and the mint's margin",
    );
    for (const name of this.#tallies.keys()) this.#checkTally(name);
  }

  async #read(key) {
    if (key === MINT) {
      const { inventories, items } = await this.#store.load(key);
      this.#ingotsSold = JSON.parse(inventories[0]?.data ?? "{}").state?.$shops?.['["mint","ingot"]']?.count ?? 0;
      return items;
    }
    if (key.includes("/parcel:")) {
      const rows = await this.#store.load(key);
      this.parcels.checkRows(key, rows);
      return rows.items;
    }
    const name = NAMES.get(key);
    const copy = await this.#saved.read(name);
    if (!copy) return [];
    assert.deepEqual(copy.inbox.unavailable, [], `${key} has stored items that cannot be placed`);
    this.parcels.checkInbox(name.owner, copy.inbox);
    if (name.shared) this.#signatures.set(name.shared, copy.inventoryOf(copy.inventories[0]).state.signatures);
    return [...copy.inventories, copy.inbox.id].flatMap((id) => copy.items(id));
  }

  #checkTally(name) {
    const { least, most } = this.#tallies.get(name);
    // A bag with receipts in it may be in their stash, or in a parcel to themselves.
    const items = [...this.#stored].flatMap(([key, items]) => (key.split("/")[0] === `player:${name}` ? items : []));
    const stored =
      this.#signatures.get(name) ?? sum(items.map((item) => (item.kind === "receipt" ? item.quantity : 0)));
    assert.ok(stored >= least, `${least} changes of ${name} were answered, and ${stored} are stored`);
    assert.ok(stored <= most, `${name} may have had ${most} changes, and ${stored} are stored`);
  }
}

// Plays in post rooms, and keeps account of what each answer says that the store must hold.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { keysOf } from "../../saving/support.ts";

const POST_USERS = ["dave", "erin", "frank"];
const KINDS = ["send", "put", "take", "deposit", "edit", "list", "buy", "cancel", "shopBuy", "shopSell"];

/** A change is a list of a name, such as `dave coin`, and by how much it grew. */
function apply(units, change) {
  const after = { ...units };
  for (const [name, quantity] of change) after[name] = (after[name] ?? 0) + quantity;
  return Object.fromEntries(Object.entries(after).filter(([, quantity]) => quantity !== 0));
}

async function enter(game, user) {
  const player = await game.join(user, "post");
  let opened = await player.connection.request("open");
  while (opened.code === "store_unavailable") opened = await player.connection.request("open");
  assert.ok(opened.ok, opened.message);
  return { ...player, game, bank: opened.value.id };
}

const isOnline = ({ connection }) => connection.connection.isOpen;

export class Post {
  /** How many of each kind of request were answered, and how many a kill cut off. */
  answered = {};
  cutOff = 0;
  /** By owner and kind. A parcel is its recipient's, a deposit its depositor's, and a listing its seller's. */
  #units = Object.fromEntries(POST_USERS.map((user) => [`${user} coin`, 10]));
  #unknownMoves = [];
  #unknownEdits = [];
  #edits = 0;
  #players = [];
  #playing = [];
  #goOn = false;
  #store;
  #below;

  constructor(store, below) {
    [this.#store, this.#below] = [store, below];
  }

  /** Each user joins one of these processes. */
  async join(games) {
    this.#players = await Promise.all(POST_USERS.map((user, index) => enter(games[index], user)));
  }

  /** Resolves when so many more requests have succeeded, or nobody is left. Play goes on until `stop`. */
  play(successes) {
    const { promise, resolve, reject } = Promise.withResolvers();
    let left = successes;
    const repeat = async (player, act) => {
      while (this.#goOn && isOnline(player)) if ((await act()) && --left === 0) resolve();
    };
    this.#goOn = true;
    // A player does one thing at a time with their coins: `send` takes a whole stack, whose size the account must know.
    const withCoins = (player) => {
      if (this.#below(2)) return this.#shop(player);
      return this.#below(4) ? this.#move(player) : this.#deal(player);
    };
    this.#playing = this.#players.flatMap((player) => [
      repeat(player, () => withCoins(player)),
      repeat(player, () => this.#edit(player, this.#newEdit()).then(() => sleep(this.#below(100)))),
    ]);
    Promise.all(this.#playing).then(resolve, reject);
    return promise;
  }

  async stop() {
    this.#goOn = false;
    await Promise.all(this.#playing);
  }

  /** The store must hold every answered change, and each of the others whole or not at all. */
  async check(message) {
    while (this.#unknownEdits.length > 0) {
      await this.#rejoin();
      await this.#edit(this.#players[0], this.#unknownEdits.shift());
    }
    const stored = await this.#storedUnits();
    const possible = [this.#units];
    for (const change of this.#unknownMoves.splice(0)) possible.push(...possible.map((units) => apply(units, change)));
    assert.deepEqual(stored, possible.find((units) => isDeepStrictEqual(units, stored)) ?? this.#units, message);
    this.#units = stored;
  }

  /** Resolves when every parcel, deposit and unsold listing has arrived. The rooms that took deposits must have ended. */
  async checkDelivered() {
    while ((await keysOf(this.#store)).some((key) => key.includes("/parcel:"))) {
      await this.#rejoin();
      await Promise.all(
        this.#players.map(({ inventory, own }) => inventory.moveAll({ parent: inventory.inbox().id }, own)),
      );
    }
    await this.check("the totals once all has arrived");
    const entries = await this.#store.search({ index: 'market:index:["coin",""]', now: 0, limit: 1 });
    assert.deepEqual(entries, [], "an index entry outlasted its listing");
    assert.deepEqual(Object.keys(this.answered).sort(), KINDS.toSorted());
    assert.ok(this.cutOff > 0, "some kill cut a request off");
  }

  /** On a busy machine a process can be silent for long enough to be forced, which closes its player. */
  async #rejoin() {
    this.#players = await Promise.all(
      this.#players.map((each) => (isOnline(each) ? each : enter(each.game, each.user))),
    );
  }

  async #move({ inventory, user, own, bank, game }) {
    const pick = (list) => list[this.#below(list.length || 1)];
    // Only in the process that is killed: the other's room never ends, and would come to hold all the coins.
    const kind = pick(["send", "put", "take", "take", "claim", ...(game === this.#players[0].game ? ["deposit"] : [])]);
    const coins = inventory.items(kind === "take" ? bank : inventory.id).filter((item) => item.kind === "coin");
    const { id, quantity: all } = pick(coins) ?? {};
    if (kind === "claim" || !id) return void (await inventory.moveAll({ parent: inventory.inbox().id }, own));
    const [quantity, friend] = [1 + this.#below(Math.min(all, 3)), pick(POST_USERS.filter((each) => each !== user))];
    const [from, to, units, ask] = {
      send: [user, friend, all, () => inventory.send([id], friend)],
      put: [user, "bank", quantity, () => inventory.move(id, { parent: bank }, { quantity })],
      take: ["bank", user, quantity, () => inventory.move(id, own, { quantity })],
      deposit: [user, user, 1, () => inventory.move(id, { parent: "depot" }, { quantity: 1 })],
    }[kind];
    const change = [
      [`${from} coin`, -units],
      [`${to} coin`, units],
    ];
    return this.#settle(kind, change, await ask());
  }

  /** Gems are sold for 1 coin, or for 2 of which the fee takes 1. An edit then makes up for that, so that play goes on. */
  async #shop(player) {
    const { inventory, user } = player;
    const { market } = inventory;
    await sleep(this.#below(20));
    const gem = inventory.items(inventory.id).find(({ kind }) => kind === "gem");
    if (gem && this.#below(2))
      return this.#settle("list", [], await market.list(gem.id, { price: 1 + this.#below(2) }));
    const { listings = [] } = (await market.search({ filter: "gem", limit: 2 })).value ?? {};
    const { id, price, seller, mine } = listings[this.#below(2)] ?? {};
    if (!id) return false;
    if (mine) return this.#below(4) === 0 && this.#settle("cancel", [], await market.cancel(id));
    const change = [
      [`${user} coin`, -price],
      [`${user} gem`, 1],
      [`${seller} coin`, 1],
      [`${seller} gem`, -1],
    ];
    const bought = this.#settle("buy", change, await market.buy(id, { price }));
    const refund = { owner: user, key: `edit${this.#edits++}`, steps: [{ verb: "add", kind: "coin" }] };
    if (bought && price === 2) {
      await this.#edit(player, refund);
      // An edit's answer can come before the patch that shows its coin. A request's cannot.
      await inventory.cancel();
    }
    return bought;
  }

  #settle(kind, change, { ok, code }) {
    if (ok) this.#record(kind, change);
    if (code === "disconnected" && ++this.cutOff) this.#unknownMoves.push(change);
    return ok;
  }

  /** The shop counts its sales, so its stock must agree with the coins and helmets of all players. */
  async #deal({ inventory, user }) {
    const helmet = inventory.items(inventory.id).find(({ kind }) => kind === "helmet");
    const change = [
      [`${user} coin`, helmet ? 2 : -2],
      [`${user} helmet`, helmet ? -1 : 1],
      ["hatter sales", helmet ? 0 : 1],
    ];
    if (helmet) return this.#settle("shopSell", change, await inventory.shops.sell("hatter", helmet.id));
    return this.#settle("shopBuy", change, await inventory.shops.buy("hatter", "helmet"));
  }

  /** Gems are only ever made and spent by edits, so their number says how often those ran. */
  #newEdit() {
    const [owner, verb] = [POST_USERS[this.#below(POST_USERS.length)], this.#below(2) ? "add" : "spend"];
    return { owner, key: `edit${this.#edits++}`, steps: [{ verb, kind: "gem" }] };
  }

  async #edit({ connection, closed }, edit) {
    const [{ verb, kind }] = edit.steps;
    const outcome = await Promise.race([connection.request("edit", edit), closed.then(() => {})]).catch(() => {});
    if (!outcome || outcome.code === "store_unavailable") this.#unknownEdits.push(edit);
    else if (outcome.ok) this.#record("edit", [[`${edit.owner} ${kind}`, verb === "add" ? 1 : -1]]);
  }

  #record(kind, change) {
    this.#units = apply(this.#units, change);
    this.answered[kind] = (this.answered[kind] ?? 0) + 1;
  }

  /** From the raw rows. Parcels may be arriving, so they are read until two readings agree. */
  async #storedUnits() {
    const ownerOf = (key) => [...POST_USERS, "bank"].find((name) => key.split(/[:/]/)[1] === name);
    const read = async () => {
      const keys = (await keysOf(this.#store)).filter(ownerOf);
      const loaded = await Promise.all(keys.map((key) => this.#store.load(key)));
      return loaded.flatMap(({ items }) => items).sort((a, b) => (a.id < b.id ? -1 : 1));
    };
    for (let [last, rows] = [undefined, await read()]; ; [last, rows] = [rows, await read()]) {
      if (!isDeepStrictEqual(last, rows)) continue;
      const [stock] = (await this.#store.load("shared:%24shops%2Fhatter")).inventories;
      const [sales] = Object.values(JSON.parse(stock?.data ?? "{}").state?.$shops ?? {});
      return apply(
        { "hatter sales": sales?.count ?? 0 },
        rows.map(({ key, kind, quantity }) => [`${ownerOf(key)} ${kind}`, quantity]),
      );
    }
  }
}

import assert from "node:assert/strict";
import { randomRequests } from "../../src/testing/random-requests.ts";
import { dice } from "./dice.ts";
import { build, endorse, tithe } from "./game.ts";
import { marketVerbs } from "./market.ts";
import { byPlayer } from "./parcels.ts";

/** Those that bring items within reach of the others are asked for more often. */
const FAVOURITES = [
  "move",
  "move",
  "open",
  "pickUp",
  "trade",
  "trade",
  "trade",
  "receipt",
  "put",
  "put",
  "put",
  "take",
  "take",
  "claim",
  "shops.buy",
  "shops.buy",
  "shops.buy",
  "shops.sell",
];

/** The next verb of a trade, by name. */
function trading({ counts }, { trade }, others, offerable) {
  const { status, askedBy, mine } = trade.state();
  const asker = others.find(({ sessionId }) => askedBy.includes(sessionId));
  if (dice.oneIn(20)) return ["trade.cancel", () => trade.cancel()];
  if (asker && dice.oneIn(10)) return ["trade.decline", () => trade.decline(asker.sessionId)];
  if (status !== "open") return ["trade.request", () => trade.request((asker ?? dice.of(others))?.sessionId ?? "")];
  const quantity = dice.of([undefined, 1, 2]);
  if (dice.oneIn(counts["player trade.add"] ? 5 : 2)) return ["trade.add", () => trade.add(offerable(), { quantity })];
  if (dice.oneIn(counts["player trade.remove"] ? 8 : 2))
    return ["trade.remove", () => trade.remove(dice.of(mine.items)?.id ?? "")];
  return mine.items.length === 0 && !dice.oneIn(4)
    ? ["trade.offer", () => trade.offer([offerable()])]
    : ["trade.accept", () => trade.accept()];
}

/** Has a client ask for something, and counts it under its verb if it succeeds. */
export async function request(run, player) {
  const { inventory, user } = player;
  const { ledger } = run;
  const { shops } = inventory;
  const some = (...kinds) =>
    dice.of(inventory.items(inventory.id).filter(({ kind }) => kinds.includes(kind)))?.id ?? "";
  const others = [...run.players].filter((each) => each !== player && each.host === player.host);
  const [tradeVerb, trade] = trading(run, inventory, others, () => some("coin", "bag", "sword", "helmet", "berry"));
  const forReceipt = (ask) => ledger.tally(user, ask);
  const shown = inventory.opened().filter(({ chest, bag }) => !chest && !bag);
  const shownWith = (accesses, test = (_id) => true) => {
    const fitting = shown.filter(({ id, access }) => accesses.includes(access) && test(id));
    return dice.of(fitting.length > 0 && !dice.oneIn(4) ? fitting : shown)?.id ?? "";
  };
  const move = (from, parent) =>
    inventory.move(
      dice.of(inventory.items(from))?.id ?? "",
      { parent },
      { quantity: dice.of([undefined, undefined, 1]) },
    );
  const verbs = {
    ...randomRequests(player, others, dice),
    ...marketVerbs(run, player, () => some("coin", "bag", "sword", "helmet", "berry", "hamper", "receipt")),
    trade,
    fold: () => inventory.fold(some("sword"), dice.oneIn(2)),
    attach: () => inventory.move(some("guard"), { parent: some("sword"), container: "hilt" }),
    detach: () => inventory.move(inventory.partsOf(some("sword"))[0]?.id ?? "", player.own),
    async pry() {
      const id = inventory.itemsIn({ ...player.own, container: "body" })[0]?.id ?? "";
      const outcome = await dice.of([
        () => inventory.move(id, player.own),
        () => inventory.swap(some("implant"), id),
        () => inventory.equip(some("implant")),
        () => inventory.drop(id),
        () => inventory.discard(id),
        () => inventory.send([id], ...byPlayer(user)),
        () => inventory.market.list(id, { price: 1 }),
        () => inventory.trade.add(id),
      ])();
      if (outcome.code === "fixed") run.count("fixed gear held");
      return outcome;
    },
    wield: () => inventory.wield(some("sword") || null),
    use: () => inventory.use(some("berry")),
    discard: () => inventory.discard(some("berry")),
    examine: () => inventory.examine(some("helmet")),
    actions: () => inventory.actions(some("sword", "berry", "coin")),
    act: () => inventory.act(some("bag", "coin", "berry"), "ponder"),
    async cancel() {
      const action = dice.oneIn(2) && inventory.act(dice.of(inventory.items(inventory.id))?.id ?? "", "ponder");
      const [outcome, { code }] = await Promise.all([inventory.cancel(), action]);
      if (code === "aborted") run.count("aborted action");
      return outcome;
    },
    craft: () =>
      inventory.craft(dice.of(["melt", "mint"]), player.own, {
        times: dice.of([1, 1, 2]),
        using: dice.oneIn(4) ? [some("coin")] : [],
      }),
    "shops.buy": () =>
      shops.buy("mint", dice.of(["ingot", "ingot", "coin", "berry"]), { quantity: dice.of([1, 1, 2]) }),
    "shops.sell": () => shops.sell("mint", some("ingot"), { quantity: dice.of([undefined, 1]) }),
    "shops.buyBack": () => shops.buyBack("mint", dice.of(shops.get("mint")?.sold ?? [])?.id ?? ""),
    "shops.close": () => (dice.oneIn(3) ? shops.close("mint") : { ok: false }),
    claim: () => inventory.moveAll({ parent: inventory.inbox().id }, player.own),
    put: () => move(inventory.id, shownWith(["put", "full"])),
    take() {
      const from = shownWith(["take", "full"], (id) => inventory.itemCount(id) > 0);
      return move(from, dice.oneIn(4) ? (dice.of(shown)?.id ?? "") : inventory.id);
    },
    async send() {
      // Several at once, or a sender would seldom reach their bound.
      const items = inventory.items(inventory.id).filter(({ kind }) => kind !== "receipt");
      const ids = new Set(Array.from({ length: dice.of([1, 1, 6]) }, () => dice.of(items)?.id ?? ""));
      const outcomes = await Promise.all([...ids].map((id) => inventory.send([id], ...byPlayer(user))));
      for (const { ok, code, value } of outcomes) {
        if (ok) assert.ok(ledger.parcels.sent.has(value), "an answered parcel is not stored");
        if (code === "too_many_items") run.count("too many parcels");
      }
      return outcomes[0];
    },
    endorse() {
      const { banks } = player.host.room;
      const other = shownWith(["full"], (id) => banks.has(id));
      const bank = banks.get(other);
      return bank ? ledger.tally(bank, () => inventory.perform(endorse, { bank: other })) : { ok: false };
    },
    build() {
      const stalls = inventory.chests().filter(({ template }) => template === "stall");
      return inventory.perform(build, { x: dice.below(4), ...(stalls.length > 0 && { replaces: dice.of(stalls).id }) });
    },
    receipt: () => forReceipt(() => inventory.craft("receipt")),
    perform: () =>
      forReceipt(() =>
        inventory.perform(tithe, { berries: [some("berry", dice.of(["berry", "coin"]))].filter(Boolean) }),
      ),
  };
  const { status, askedBy } = inventory.trade.state();
  const goesOn = run.wants("player trade") && (status === "open" || askedBy.length > 0) && dice.oneIn(2);
  const verb = goesOn ? "trade" : run.pick([...Object.keys(verbs), ...FAVOURITES], (name) => `player ${name}`);
  const { ok, code } = await verbs[verb]();
  run.count(ok ? `player ${verb === "trade" ? tradeVerb : verb}` : "refused");
  if (code === "aborted") run.count("aborted action");
  run.trace.update(`${code}`);
}

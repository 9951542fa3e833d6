// What the game's own code does. It makes and destroys only what is worth nothing.
import assert from "node:assert/strict";
import { dice } from "./dice.ts";
import { BANKS, FAVOURED, LOCKER, sign, WORTH } from "./game.ts";
import { byServer } from "./parcels.ts";

const ACTORS = [
  { id: "porter", template: "player", save: true },
  { id: "wisp", template: "player" },
];

/** Those that put shared and unsaved inventories before players are done more often. */
const FAVOURITES = [
  "shops.open",
  "shops.open",
  "show",
  "show",
  "show",
  "openShared",
  "openShared",
  "openShared",
  "openShared",
  "loadInventory",
  "loadInventory",
  "loadInventory",
];

/** These count only if they commit something. */
function transactions(room, { sessionId, user }) {
  const plugin = room.plugins.inventory;
  const { world } = plugin;
  const { id } = plugin.player(sessionId);
  const [own, other] = [{ parent: id }, { parent: plugin.player(dice.of([...room.playing])).id }];
  const basket = { ...own, container: "basket" };
  const some = (kind?, { parent } = own) =>
    dice.of(plugin.items(parent).filter((item) => (kind ? item.kind === kind : item.kind !== "receipt")))?.id ?? "";
  const coins = () =>
    plugin.items(id).find(({ kind, quantity }) => kind === "coin" && quantity >= 10)?.id ?? some("coin");
  const position = { x: dice.below(8), y: 0 };
  const death = () => {
    const kept = dice.of(Object.keys(WORTH));
    return { keep: ({ kind }) => kind === kept, keepSlots: dice.oneIn(2), dropFixed: dice.oneIn(2) };
  };
  const body = { ...own, container: "body" };
  const stalls = () => world.chests().filter(({ template }) => template === "stall");
  return {
    add: () => plugin.add("berry", dice.of([own, own, basket, { parent: "depot" }]), { quantity: 1 + dice.below(7) }),
    remove: () => plugin.remove(some("berry")),
    spend: () => plugin.spend(dice.of(["berry", { filter: "berry" }]), own, { quantity: 1 + dice.below(4) }),
    consume: () => plugin.consume(some("berry")),
    clear: () => plugin.clear(dice.of([basket, ...stalls().map(({ inventory }) => ({ parent: inventory }))])),
    craft: () => plugin.craft(dice.of(["melt", "mint"]), own),
    move: () => plugin.move(some(), dice.of([other, { parent: some("bag") }])),
    equip: () => plugin.equip(some(dice.of(["helmet", "bag"]))),
    split: () => plugin.split(some("coin"), { quantity: 1 }),
    swap: () => plugin.swap(some(), some(undefined, other)),
    moveAll: () => plugin.moveAll({ parent: some("bag") || id }, other),
    send: () => plugin.send([some()], ...byServer(user)),
    sort: () => plugin.sort(own),
    fold: () => plugin.fold(some("sword"), dice.oneIn(2)),
    transform: () => plugin.transform(some(dice.of(["berry", "berry/mush"])), dice.of(["berry", "berry/mush"])),
    rent: () => plugin.transact((tx) => tx.move(some(), { parent: tx.add("hamper", own)[0].id })),
    smelt: () =>
      plugin.transact((tx) => {
        const parent = tx.add("furnace", own)[0].id;
        tx.add("berry/mush", { parent, container: "fuel" }, { quantity: 2 });
        tx.move(coins(), { parent, container: "input" });
      }),
    stoke: () => plugin.move(coins(), { parent: world.chest("kiln").inventory, container: "input" }, { quantity: 10 }),
    implant: () => plugin.add("implant", dice.of([own, body, body])),
    extract: () => plugin.moveAll(body, other),
    damage: () => plugin.damage(some("helmet"), 40),
    repair: () => plugin.repair(some("helmet"), 5),
    setState: () => plugin.setState(some("bag"), { note: dice.below(9) }),
    setInventoryState: () => plugin.setInventoryState(id, { xp: dice.oneIn(5) ? undefined : dice.below(99) }),
    setSlots: () => plugin.setSlots(basket, 1 + dice.below(4)),
    setMaxWeight: () => plugin.setMaxWeight(id, dice.of([500, 2000, 2000, 3000])),
    setQuickSlot: () => plugin.setQuickSlot(id, 1 + dice.below(3), some()),
    setHand: () => plugin.setHand(id, some("sword") || null),
    setExamined: () => plugin.setExamined(id, dice.of(Object.keys(WORTH))),
    setCooldowns: () => plugin.setCooldowns(id, { berry: Date.now() + dice.below(300) }),
    createInventory: () => plugin.createInventory("stall", "stall"),
    deleteInventory: () => plugin.deleteInventory("stall"),
    // Whichever half is refused takes the other with it.
    transact: () => plugin.transact((tx) => [tx.move(some(), other), tx.spend("berry", own)]),
    "world.addItem": () => world.addItem({ kind: "berry", position, despawnMs: 3000 }),
    "world.addChest": () => world.addChest({ template: "stall", position, despawnMs: 3000 }),
    "world.removeChest": () => world.removeChest(dice.of(stalls())?.id ?? ""),
    "world.setChestState": () => world.setChestState(dice.of(world.chests()).id, { note: dice.below(9) }),
    "world.within"() {
      const steps = (tx) => {
        const within = world.within(tx);
        const stall = within.addChest({ template: "stall", position, despawnMs: 3000 });
        if (dice.oneIn(5)) within.spill(sessionId);
        tx.move(some("berry"), { parent: stall.inventory });
        within.removeChest(dice.of(stalls()).id);
      };
      plugin.can(steps);
      return plugin.transact(steps);
    },
    "world.spill": () => {
      if (!dice.oneIn(5)) return { ok: false };
      const [options, implants] = [death(), plugin.itemsIn(body)];
      const outcome = world.spill(sessionId, options);
      const kept = implants.filter((item) => !outcome.ok || !options.dropFixed || options.keep(item));
      assert.deepEqual(plugin.itemsIn(body), kept, "a death was wrong about fixed gear");
      return outcome;
    },
    "world.scatter": () =>
      world.scatter({
        items: [{ kind: "berry", quantity: 1 + dice.below(12) }],
        position,
        // The model of sight knows whole numbers alone.
        radius: 0,
        reserve: { owners: [FAVOURED], ms: 1500 },
        despawnMs: 3000,
      }),
    "world.addActor": () =>
      plugin.transact((tx) => {
        const actor = dice.of(ACTORS);
        const { inventory } = world.actor(actor.id) ?? world.within(tx).addActor({ ...actor, position });
        // Only one that is saved may have what is worth something.
        const [item] = actor.save ? tx.move(some(), { parent: inventory }) : tx.add("berry", { parent: inventory });
        if (item.kind === "sword") tx.setHand(inventory, item.id);
        else if (item.kind === "helmet" || item.kind === "bag") tx.equip(item.id);
      }),
    "world.removeActor": () =>
      plugin.transact((tx) => {
        const { id } = dice.of([...world.actors(), ACTORS[0]]);
        if (world.actor(id)) world.within(tx).spill(id, { keepSlots: dice.oneIn(2) });
        world.within(tx).removeActor(id);
      }),
  };
}

/** These count if they succeed. */
function calls(run, room, sessionId) {
  const plugin = room.plugins.inventory;
  const player = plugin.player(sessionId);
  const own = { parent: player.id };
  const extra = dice.of([{ name: "stash" }, LOCKER, LOCKER]);
  const show = (id, to = sessionId) => {
    room.shown.add(`${to} ${id}`);
    return plugin.show(to, id, { access: dice.oneIn(4) ? "read" : "full" });
  };
  return {
    show: () => show(dice.of(["stall", "depot", "depot"])),
    async openShared() {
      const bank = dice.of(BANKS);
      const access = run.pick(["read", "take", "put", "full", "full"], (name) => `bank move with ${name}`);
      const outcome = await plugin.openShared(sessionId, { ...bank, access });
      if (!outcome.ok) return outcome;
      room.shown.add(`${sessionId} ${outcome.value.id}`);
      room.banks.set(outcome.value.id, bank.name);
      return outcome;
    },
    withShared() {
      const bank = dice.of(BANKS);
      const steps = (tx, id) => {
        sign(tx, id);
        // From the room's other inventories, which may be another bank's copy.
        const item = dice.of(tx.items(dice.of([player.id, "depot", ...room.banks.keys()])));
        if (item) tx.move(item.id, { parent: id });
      };
      return run.ledger.tally(bank.name, () => plugin.withShared(bank, steps));
    },
    unloadInventory: () => plugin.unloadInventory(sessionId, extra).then(() => ({ ok: true })),
    hide() {
      const id = dice.of(player.opened())?.id ?? "";
      room.shown.delete(`${sessionId} ${id}`);
      plugin.hide(sessionId, id);
      return { ok: id !== "" };
    },
    async loadInventory() {
      const outcome = await plugin.loadInventory(sessionId, { ...extra, template: "crate" });
      if (outcome.ok && room.playing.has(sessionId)) show(outcome.value.id);
      const second = dice.of([...room.playing]);
      if (outcome.ok && extra === LOCKER && second && dice.oneIn(2)) {
        await plugin.loadInventory(second, { ...LOCKER, template: "crate" });
        if (room.playing.has(second)) show(outcome.value.id, second);
      }
      const far = dice.of([...run.players].filter(({ host }) => host.room !== room && host.state === "running"));
      if (outcome.ok && run.wants("extra inventory taken") && far?.host.room.playing.has(far.sessionId))
        await far.host.room.plugins.inventory.loadInventory(far.sessionId, { ...extra, template: "crate" });
      const sees = (id) =>
        plugin
          .player(id)
          .opened()
          .some(({ id }) => id === outcome.value?.id);
      if ([...room.playing].filter(sees).length > 1) run.count("extra inventory shared");
      return outcome;
    },
    "shops.open": () => plugin.shops.open(sessionId, "mint"),
    can: () => plugin.can((tx) => tx.clear(own)),
    saved: () => plugin.saved(),
    player: () => player.sort(own),
    "world.moveActor": () =>
      plugin.world.moveActor(dice.of(plugin.world.actors())?.id ?? "", { x: dice.below(8), y: 0 }),
    "world.moveItem": () =>
      plugin.world.moveItem(dice.of(plugin.world.worldItems())?.id ?? "", { x: dice.below(4), y: 0 }),
  };
}

/** Has a player's room do something about them, and counts it under its verb. */
export async function serve(run, player) {
  const { sessionId, host } = player;
  const { state, room, model } = host;
  if (state !== "running" || !room.playing.has(sessionId)) return;
  const [changing, others] = [transactions(room, player), calls(run, room, sessionId)];
  const verb = run.pick([...Object.keys({ ...changing, ...others }), ...FAVOURITES], (name) => `server ${name}`);
  if (verb in others) return (await others[verb]()).ok && run.count(`server ${verb}`);
  // Many of these need a berry, and berries spoil.
  const plugin = room.plugins.inventory;
  if (run.wants(`server ${verb}`)) plugin.add("berry", { parent: plugin.player(sessionId).id }, { quantity: 2 });
  const before = model.commits;
  const { ok } = changing[verb]();
  if (model.commits === before) return;
  assert.ok(ok, `${verb} was refused, and yet committed`);
  run.count(`server ${verb}`);
}

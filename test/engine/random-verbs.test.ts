import assert from "node:assert/strict";
import type { Change, Inventory, InventoryEngine, Item, Reads, Transaction } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { newEngine, snapshot } from "./game.ts";
import { type Call, EVERY_INVENTORY, toCall, VERBS } from "./random-verbs.ts";

const SEED = Number(process.env.SEED ?? 20260101);
const RUNS = Number(process.env.RUNS ?? 100);

const die = fc.noBias(fc.nat(2 ** 20));
const verb = fc.tuple(fc.noBias(fc.constantFrom(...VERBS)), fc.array(die, { minLength: 20, maxLength: 20 }));
const step = fc.record({
  verbs: fc.oneof(
    { weight: 3, arbitrary: fc.tuple(verb) },
    { weight: 1, arbitrary: fc.array(verb, { minLength: 2, maxLength: 4 }) },
  ),
  /** The milliseconds that pass afterwards. */
  pause: fc.noBias(fc.constantFrom(0, 0, 1, 300, 2500)),
  ending: fc.noBias(fc.constantFrom(...Array(10).fill("commit"), "throw", "refuse")),
});

const existing = (reads: Reads) => EVERY_INVENTORY.filter((id) => reads.inventoryOf(id));
const everything = (reads: Reads) => EVERY_INVENTORY.flatMap((id) => reads.items(id));

/** Units by kind, without the kinds of which there are none. */
function tally(...lists: (readonly { kind: string; quantity: number }[])[]) {
  const units = new Map<string, number>();
  for (const { kind, quantity } of lists.flat()) units.set(kind, (units.get(kind) ?? 0) + quantity);
  return new Map([...units].filter(([, quantity]) => quantity !== 0));
}

/** What a verb should make (above 0) and destroy (below 0), judged from its arguments and the state before it. */
function expectedEffect(tx: Transaction, { verb, args }: Call): { kind: string; quantity: number }[] {
  const [first, second, third] = args as never[] as [
    string & { parent: string },
    { quantity?: number; keepContents?: boolean },
    { quantity?: number; times?: number },
  ];
  const gone = (items: readonly Item[]) => items.map(({ kind, quantity }) => ({ kind, quantity: -quantity }));
  const item = typeof first === "string" ? tx.item(first) : undefined;
  if (verb === "add" && Array.isArray(first)) return [];
  if (verb === "add") return [{ kind: first, quantity: third?.quantity ?? 1 }];
  if (verb === "spend") return [{ kind: first, quantity: -(third?.quantity ?? 1) }];
  const recipe = verb === "craft" && tx.catalog.recipe(first);
  // This game's recipes name their inputs by kind.
  if (recipe)
    return [
      ...recipe.outputs,
      ...recipe.inputs.map(({ kind, quantity }) => ({ kind: `${kind}`, quantity: -quantity })),
    ].map(({ kind, quantity }) => ({ kind, quantity: quantity * (third?.times ?? 1) }));
  if (verb === "remove" && item)
    return gone([
      { ...item, quantity: second?.quantity ?? item.quantity },
      ...(second?.keepContents ? [] : tx.items(first)),
    ]);
  if (verb === "transform" && item) return [...gone([item]), { kind: `${second}`, quantity: item.quantity }];
  // Neither of these two may ever take a bag's contents with it.
  if (verb === "consume" && item) return item.state.usesRemaining === 2 ? [] : gone([{ ...item, quantity: 1 }]);
  if (verb === "damage" && item) {
    const left = Number(item.state.durability);
    const shatters = item.kind !== "pike" && left > 0 && Number(args[1]) >= left && tx.items(first).length === 0;
    return shatters ? gone([{ ...item, quantity: 1 }]) : [];
  }
  if (verb === "clear" && typeof first?.parent === "string")
    return gone(tx.itemsIn(first).flatMap((each) => [each, ...tx.items(each.id)]));
  if (verb === "deleteInventory" && typeof first === "string") return gone(tx.items(first));
  return verb === "createInventory" ? [...(tx.catalog.template(`${second}`)?.startingItems ?? [])] : [];
}

/** The units of the bound kind that each keeper has, at any depth. */
function sealsByKeeper(reads: Reads) {
  return tally(
    existing(reads).flatMap((id) => {
      const keeper = reads.inventoryOf(id)?.belongsTo;
      return keeper ? [{ kind: keeper, quantity: reads.count(id, "seal") }] : [];
    }),
  );
}

/** Runs one verb, and holds it to the rules that concern a change and not a state. */
function runChecked(tx: Transaction, call: Call): unknown {
  const before = everything(tx);
  const weights = EVERY_INVENTORY.map((id) => tx.weight(id));
  const effect = expectedEffect(tx, call);
  const seals = sealsByKeeper(tx);
  const value = tx[call.verb](...call.args);
  const after = everything(tx);
  assert.deepEqual(tally(after), tally(before, effect), "made minus destroyed equals held");
  for (const [keeper, units] of effect.some(({ kind }) => kind === "seal") ? [] : seals) {
    assert.ok((sealsByKeeper(tx).get(keeper) ?? 0) >= units, `a bound item left ${keeper}`);
  }
  EVERY_INVENTORY.forEach((id, index) => {
    const limit = tx.inventoryOf(id)?.maxWeight ?? Number.POSITIVE_INFINITY;
    assert.ok(tx.weight(id) <= Math.max(limit, weights[index]), `${id} gained weight past its limit`);
  });
  for (const { id, place, quantity } of after) {
    const was = before.find((each) => each.id === id);
    if (was && was.quantity >= quantity && JSON.stringify(was.place) === JSON.stringify(place)) continue;
    const home = tx.containers(place.parent).find(({ name }) => name === place.container);
    const locked = home?.type === "slots" && home.slots !== "unlimited" && Number(place.slot) >= home.slots;
    assert.ok(!locked, `${id} entered a locked slot`);
  }
  return value;
}

const TIMED = ["fish", "bones", "kipper", "icebox"];

/** Runs what is due. It may touch no other kind's units, and leaves every timer ahead and at its containers' rate. */
function runDueChecked(engine: InventoryEngine, hasFailed: () => boolean): void {
  const untimed = () => tally(everything(engine).filter(({ kind }) => !TIMED.includes(kind)));
  const before = untimed();
  engine.runDue();
  assert.deepEqual(untimed(), before, "a timed step made or lost something else");
  for (const { id, kind, state } of everything(engine)) {
    const dueAt = Number(state.spoilsAt ?? state.expiresAt ?? state.wakeAt ?? Infinity);
    assert.ok(dueAt > engine.now() || hasFailed(), `${id} is overdue`);
    if ((kind !== "fish" && kind !== "bones") || dueAt <= engine.now()) continue;
    let rate = engine.inventoryOf(id)?.template === "shelf" ? 0 : 1;
    for (let at = engine.item(id); at; at = engine.item(at.place.parent))
      if (at.kind === "icebox") rate = Math.min(rate, 0.5);
    assert.equal(state.spoilsAt === undefined ? 0 : (state.spoilRate ?? 1), rate, `the rate of ${id}`);
  }
}

/** What a listener knows that hears nothing but the events. */
class Replay {
  readonly items = new Map<string, [Item, string]>();
  readonly inventories = new Map<string, Inventory>();
  readonly #everSeen = new Set<string>();

  apply(changes: readonly Change[]): void {
    const before = new Map(this.items);
    for (const change of changes) {
      if (change.type === "inventory") {
        assert.deepEqual(change.before, this.inventories.get(change.inventory));
        if (change.after) this.inventories.set(change.inventory, change.after);
        else this.inventories.delete(change.inventory);
        continue;
      }
      const { id } = change.item;
      if (change.type === "added") assert.ok(!this.#everSeen.has(id), `the id ${id} was issued twice`);
      else if (change.type === "removed") assert.deepEqual([change.item, change.inventory], before.get(id));
      else
        assert.deepEqual([change.before, change.type === "moved" ? change.from : before.get(id)?.[1]], before.get(id));
      this.#everSeen.add(id);
      if (change.type === "removed") this.items.delete(id);
      else this.items.set(id, [change.item, change.inventory]);
    }
  }
}

describe("the engine under random verbs", () => {
  it("holds every invariant", () => {
    const reached = new Map<string, number>();
    const note = (what: string) => reached.set(what, (reached.get(what) ?? 0) + 1);
    const thrown = new Error("the game's own");

    const property = fc.property(fc.array(step, { minLength: 1, maxLength: 150, size: "max" }), (steps) => {
      let now = 0;
      const errors: Error[] = [];
      const engine = newEngine({ seed: SEED, clock: () => now, onError: (error) => errors.push(error) });
      const replay = new Replay();
      for (const id of existing(engine)) replay.inventories.set(id, engine.inventoryOf(id) as Inventory);
      const commits: (readonly Change[])[] = [];
      engine.on("commit", (changes) => commits.push(changes));

      for (const { verbs, ending, pause } of steps) {
        const before = snapshot(engine, EVERY_INVENTORY);
        const attempt = (how: "can" | "transact") => {
          try {
            return engine[how]((tx) => {
              const values = verbs.map(([name, dice]) => {
                const call = toCall(tx, name, dice);
                if (how === "transact") return runChecked(tx, call);
                // A dry run inside a transaction must leave no trace either.
                tx.can((inner) => inner[call.verb](...call.args));
                return tx[call.verb](...call.args);
              });
              if (ending === "throw") throw thrown;
              return ending === "refuse" ? tx.refuse("vetoed", "No.") : values;
            });
          } catch (error) {
            if (error !== thrown) throw error;
            return { ok: false, code: "thrown" } as const;
          }
        };
        const predicted = attempt("can");
        assert.deepEqual([snapshot(engine, EVERY_INVENTORY), commits], [before, []], "a dry run leaves no trace");
        const outcome = attempt("transact");
        assert.deepEqual(outcome, predicted, "can returns what transact then does");
        if (outcome.ok) for (const [name] of verbs) note(name);
        else {
          note(outcome.code);
          assert.deepEqual([snapshot(engine, EVERY_INVENTORY), commits], [before, []], "a refusal leaves no trace");
        }
        if (outcome.ok && verbs.length > 1) note("several verbs");
        if (everything(engine).some(({ place }) => engine.item(engine.item(place.parent)?.place.parent ?? "")))
          note("bag in bag");
        if (existing(engine).some((id) => engine.weight(id) > (engine.inventoryOf(id)?.maxWeight ?? 1e9)))
          note("overloaded");
        for (const { id, kind, place, state } of everything(engine)) {
          const { template, hand, quickSlots } = engine.inventoryOf(id) as Inventory;
          const isShaped = engine.catalog.sizeOf({ kind, state }).shape;
          if (isShaped && place.rot) note("turned shape");
          if (template === "cave" || engine.item(place.parent)?.kind === "basket") note("masked grid");
          if (kind === "seal" && engine.item(place.parent)) note("bound in bag");
          if (kind === "pike" && place.slot === "Arms") note("blocking");
          if (Number(state.fill) > 1) note("swollen");
          if (engine.item(place.parent)?.kind === "drum") note("loaded");
          if (state.rarity === "fine") note("affixed");
          if (hand === id && Object.values(quickSlots).includes(id)) note("in hand and in a quick slot");
        }

        now += pause;
        runDueChecked(engine, () => errors.length > 0);
        for (const error of errors) assert.match(error.message, /timed step .* refused with (no_space|too_heavy)/);
        for (const change of commits.flat()) if ("reason" in change) note(`reason ${change.reason}`);

        assertInvariants(engine, existing(engine));
        for (const changes of commits.splice(0)) replay.apply(changes);
        const held = existing(engine).flatMap((id) => engine.items(id).map((item) => [item.id, [item, id]] as const));
        assert.deepEqual(replay.items, new Map(held), "the events rebuild the items");
        assert.deepEqual(replay.inventories, new Map(existing(engine).map((id) => [id, engine.inventoryOf(id)])));
      }
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS });

    const codes = "bad_request not_found stale occupied out_of_bounds no_space not_accepted too_heavy cycle not_enough";
    const expected = [
      ...new Set(VERBS),
      ...codes.split(" "),
      ...["reason spoiled", "reason expired", "reason station"],
      "vetoed",
      "thrown",
      "several verbs",
      "bag in bag",
      "overloaded",
      ...["bound", "turned shape", "masked grid", "bound in bag", "blocking", "swollen", "affixed"],
      "in hand and in a quick slot",
      "loaded",
    ];
    assert.deepEqual(
      expected.filter((what) => (reached.get(what) ?? 0) < 5),
      [],
      "what the generator hardly reached",
    );
  });
});

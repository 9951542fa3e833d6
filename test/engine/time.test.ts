import assert from "node:assert/strict";
import {
  type Catalog,
  countdownsOf,
  createCatalog,
  defineFragment,
  InventoryEngine,
  type Item,
} from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { catalog, HOUR, listed, MINUTE, START, timed } from "../support/timed-game.ts";
import { ok, put } from "./game.ts";

const PLACES = ["player", "crate", "fridge", "swamp", "tiny", "heap"];
const [player, crate, fridge, swamp, tiny, heap] = PLACES.map((parent) => ({ parent }));

function start(game: Catalog = catalog) {
  let now = START;
  const errors: Error[] = [];
  const engine = new InventoryEngine(game, { clock: () => now, onError: (error) => errors.push(error as Error) });
  for (const id of PLACES) ok(engine.createInventory(id, id, { belongsTo: id === "player" ? id : null }));
  const pass = (ms: number) => {
    now += ms;
    return engine.runDue();
  };
  const countdown = (id: string) => countdownsOf(game, engine.item(id) as Item, now)[0];
  return { engine, errors, pass, countdown, has: (id: string) => listed(engine.items(id)) };
}

describe("perishable items", () => {
  it("spoil on time, and an absence is caught up in order, each step as of its own time", () => {
    const { engine, pass, has } = start();
    const [meat] = ok(engine.add("meat", player, { quantity: 3 }));
    assert.deepEqual([meat.state, engine.nextDueAt()], [{ spoilsAt: START + HOUR }, START + HOUR]);
    assert.deepEqual([pass(HOUR - 1), pass(1), has("player")], [0, 1, "rotten*3"]);
    put(engine, "meat", crate);
    const log: string[] = [];
    engine.on("commit", (changes) =>
      log.push(
        ...changes.map((each) =>
          "item" in each ? `${each.inventory} ${each.type} ${each.reason} ${each.item.state.spoilsAt}` : "",
        ),
      ),
    );
    assert.equal(pass(100 * HOUR), 3);
    assert.deepEqual(log, [
      `crate changed spoiled ${START + 4 * HOUR}`,
      `player removed spoiled ${START + 3 * HOUR}`,
      `crate removed spoiled ${START + 4 * HOUR}`,
    ]);
    assert.deepEqual([pass(0), engine.nextDueAt()], [0, undefined]);
  });

  it("follow the rates of the containers around them, also when their bag moves", () => {
    const { engine, pass, countdown, has } = start();
    const bag = put(engine, "bag", player);
    const meat = put(engine, "meat", { parent: bag });
    pass(30 * MINUTE);
    ok(engine.move(bag, fridge));
    assert.deepEqual(countdown(meat), { type: "spoils", leftMs: HOUR, paused: false, progress: 0.5 });
    const freezer = put(engine, "freezer", fridge);
    ok(engine.move(bag, { parent: freezer }));
    pass(1000 * HOUR);
    assert.deepEqual(countdown(meat), { type: "spoils", leftMs: 30 * MINUTE, paused: true, progress: 0.5 });
    const outer = put(engine, "cooler", swamp);
    ok(engine.move(bag, { parent: put(engine, "cooler", { parent: outer }) }));
    assert.equal(countdown(meat).leftMs, 50 * MINUTE, "one cooler counts, and the swamp");
    ok(engine.remove(outer, { keepContents: true }));
    ok(engine.transform(engine.item(bag)?.place.parent as string, "bag"));
    assert.deepEqual([pass(15 * MINUTE - 1), pass(1), has(bag)], [0, 1, "rotten"]);
  });

  it("merge whatever their age, to the average or to the oldest", () => {
    const { engine, pass, countdown, has } = start();
    const [meat, milk] = [put(engine, "meat", player, 3), put(engine, "milk", player, 3)];
    pass(40 * MINUTE);
    for (const kind of ["meat", "milk"]) put(engine, kind, player);
    assert.deepEqual(
      [has("player"), countdown(meat).leftMs, countdown(milk).leftMs],
      ["meat*4 milk*4", 30 * MINUTE, 20 * MINUTE],
    );
  });

  it("gain no freshness by any splitting, merging, sorting or moving", () => {
    const step = fc.tuple(fc.nat(4), fc.nat(50), fc.nat(50), fc.integer({ min: 1, max: 9 }));
    const property = fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), (steps) => {
      const { engine, pass, countdown } = start();
      const places = [
        player,
        fridge,
        swamp,
        ...["cooler", "freezer"].map((kind) => ({ parent: put(engine, kind, heap) })),
      ];
      for (const place of places) {
        put(engine, "meat", place, 7);
        pass(123_457);
      }
      const stacks = () => PLACES.flatMap((id) => engine.items(id)).filter(({ kind }) => kind === "meat");
      const total = () =>
        stacks().reduce((sum, { id, quantity }) => sum + quantity * (1 - countdown(id).progress) * HOUR, 0);
      const first = total();
      for (const [verb, which, where, quantity] of steps) {
        const [before, all, to] = [total(), stacks(), places[where % places.length]];
        const { id } = all[which % all.length];
        if (verb === 0) engine.split(id, { quantity, to });
        else if (verb === 1) engine.sort(to);
        else if (verb === 2) engine.moveAll(places[which % places.length], to);
        else engine.move(id, to, verb === 3 ? { quantity } : {});
        assert.ok(total() <= before + 1e-4, `gained ${total() - before} ms`);
      }
      assert.ok(first - total() < 35 * 2 * steps.length, "only rounding is lost");
    });
    fc.assert(property, { seed: 7, numRuns: 20 });
  });

  it("are not saved by a freezer once they are overdue", () => {
    const { engine, pass, has } = start();
    const [{ id }] = ok(engine.add("meat", player, { state: { spoilsAt: START - 1 } }));
    const freezer = put(engine, "freezer", player);
    ok(engine.move(id, { parent: freezer }));
    assert.deepEqual([pass(0), has(freezer), engine.item(id)?.state], [1, "rotten", { freshMs: 2 * HOUR }]);
  });

  it("are spent oldest first", () => {
    const { engine, pass } = start();
    const frozen = { parent: put(engine, "freezer", player) };
    const add = (to: object, freshMs: number, quantity: number) =>
      ok(engine.add("meat", to as typeof player, { quantity, state: { freshMs } }))[0].id;
    const ids = [
      add({ ...player, x: 3, y: 3 }, 5000, 3),
      add({ ...player, x: 2, y: 2 }, 5001, 1),
      add({ ...frozen, x: 1, y: 1 }, 10, 2),
      add({ ...frozen, x: 0, y: 0 }, 11, 1),
    ];
    pass(1);
    for (const [index, id] of ids.entries()) {
      ok(engine.spend("meat", player, { quantity: engine.item(id)?.quantity }));
      assert.deepEqual(
        ids.filter((each) => engine.item(each)),
        ids.slice(index + 1),
      );
    }
  });
});

describe("rentals", () => {
  it("leave their contents and attachments behind", () => {
    const { engine, pass, has } = start();
    const bag = put(engine, "loaner", { ...player, slot: "Backpack" });
    const coins = put(engine, "coin", { parent: bag }, 5);
    ok(engine.add({ kind: "demo-gun", contents: [{ kind: "scope", place: { container: "rail" } }] }, { parent: bag }));
    ok(engine.setQuickSlot("player", 1, coins));
    assert.deepEqual(
      [pass(HOUR), has("player"), engine.inventoryOf("player")?.quickSlots],
      [2, "coin*5 scope", { 1: coins }],
    );
    assertInvariants(engine, PLACES);
  });

  it("can wait for an owner, and become another kind", () => {
    const { engine, pass, has } = start();
    const id = put(engine, "pass", crate);
    pass(5 * HOUR);
    ok(engine.move(id, player));
    ok(engine.move(id, crate));
    assert.deepEqual([pass(HOUR - 1), pass(1), has("crate"), engine.item(id)?.state], [0, 1, "coin", {}]);
  });

  it("stay, without spinning, until their contents have a place", () => {
    const { engine, errors, pass, has } = start();
    const bag = put(engine, "loaner", tiny);
    for (const kind of ["coin", "wood"]) put(engine, kind, { parent: bag });
    const pauses = [HOUR, 500, 1000].map((ms) => pass(ms) || (engine.nextDueAt() as number) - engine.now());
    assert.deepEqual([pauses, has("tiny")], [[500, 1000, 2000], "loaner coin wood"]);
    assert.match(errors.join(), /^Error: A timed step of loaner failed.* no_space[^,]*$/);
    ok(engine.move(bag, player));
    assert.deepEqual([pass(0), has("player")], [1, "coin wood"]);
  });
});

describe("stations", () => {
  it("that are carried take nothing that is picked up, unless a container asks for it", () => {
    const landsIn = (fuel: object) => {
      const containers = {
        input: { slots: 1 },
        output: { slots: 1 },
        fuel: { slots: 1, ...fuel },
        shelf: { slots: 1 },
      };
      const engine = new InventoryEngine(
        createCatalog({
          items: [
            { kind: "wood", name: "Wood", tags: { "item/fuel": { burnMs: MINUTE } } },
            {
              kind: "stove",
              name: "Stove",
              tags: { "inventory/storage": { containers }, "item/station": { fuel: "fuel" } },
            },
          ],
          inventories: [{ id: "player", containers: { main: { slots: 1 } }, startingItems: [{ kind: "stove" }] }],
        }),
      );
      ok(engine.createInventory("player", "player"));
      return engine.item(put(engine, "wood", player))?.place.container;
    };
    assert.deepEqual([{}, { auto: true }, { preferred: true }].map(landsIn), ["shelf", "fuel", "fuel"]);
  });

  function lit(meat: number, wood: number) {
    const game = start();
    const fire = put(game.engine, "fire", crate);
    const [input, fuel, output] = ["input", "fuel", "output"].map((container) => ({ parent: fire, container }));
    const stack = put(game.engine, "meat", input, meat);
    put(game.engine, "wood", fuel, wood);
    return { ...game, fire, input, fuel, output, stack };
  }

  it("work while nobody looks, and keep the fuel that is left", () => {
    const { engine, pass, has, fire, countdown } = lit(2, 3);
    pass(15_000);
    assert.deepEqual(countdown(fire), { type: "ready", leftMs: 45_000, paused: false, progress: 0.25 });
    pass(HOUR);
    assert.deepEqual(
      [has(fire), engine.item(fire)?.state, engine.nextDueAt()],
      ["wood roast*2", { fuelMs: MINUTE }, undefined],
    );
  });

  it("wait for fuel, and go on where they stopped", () => {
    const { engine, pass, has, fire, fuel, countdown } = lit(3, 1);
    pass(10 * MINUTE);
    assert.deepEqual(
      [has(fire), countdown(fire)],
      ["meat*2 roast", { type: "ready", leftMs: 30_000, paused: true, progress: 0.5 }],
    );
    put(engine, "wood", fuel);
    pass(29_999);
    assert.equal(has(fire), "meat*2 roast");
    pass(1);
    assert.equal(has(fire), "meat roast*2");
  });

  it("burn nothing while the output is full", () => {
    const { engine, pass, has, fire, output } = lit(5, 9);
    pass(30 * MINUTE);
    assert.equal(has(fire), "meat*2 wood*7 roast*3");
    ok(engine.moveAll(output, player));
    pass(MINUTE / 2);
    put(engine, "coin", output);
    pass(10 * MINUTE);
    assert.equal(has(fire), "meat*2 wood*6 coin");
    ok(engine.clear(output));
    pass(MINUTE / 2);
    assert.equal(has(fire), "meat wood*6 roast");
  });

  it("start afresh if the inputs are taken out midway, and make nothing of them", () => {
    const { engine, pass, has, fire, input, stack } = lit(1, 2);
    pass(MINUTE - 1);
    ok(engine.move(stack, player));
    pass(MINUTE);
    assert.deepEqual([has(fire), has("player")], ["wood", "meat"]);
    ok(engine.move(stack, input));
    pass(MINUTE - 1);
    assert.equal(has(fire), "meat");
    pass(1);
    assert.equal(has(fire), "roast");
  });

  it("stop when their inputs spoil during an absence", () => {
    const { engine, pass, has, fire, stack } = lit(3, 9);
    ok(engine.setState(stack, { freshMs: 1.25 * MINUTE }));
    pass(HOUR);
    assert.deepEqual([has(fire), engine.item(fire)?.state], ["rotten*2 wood*8 roast", { fuelMs: 15_000 }]);
  });

  it("are checked when the catalog loads", () => {
    const recipe = { id: "x", inputs: [], outputs: [{ kind: "coin" }], durationMs: 5 };
    const faults = [
      [{ recipes: [recipe] }, /station must be given beside "durationMs"/],
      [{ recipes: [{ ...recipe, station: "fira" }] }, /matches no kind that has "item\/station".*"fire"/],
      [
        { items: [{ kind: "kiln", name: "Kiln", tags: { "item/station": {} } }] },
        /"input", which is not one of the station's containers/,
      ],
    ] as const;
    for (const [more, message] of faults) assert.throws(() => createCatalog([timed, more]), message);
  });
});

describe("a game's own timers", () => {
  function withHooks(hooks: object) {
    const fragment = defineFragment({
      tag: "game/hen",
      settings: (z) => z.strictObject({}),
      state: (z) => z.object({ laysAt: z.number().optional() }),
      update: (_, { laysAt }, { now }) => (laysAt === undefined ? { laysAt: now + HOUR } : undefined),
      dueAt: (_, { laysAt }) => laysAt,
      onDue(_, __, { tx, item, now }) {
        tx.add("meat", { parent: item.place.parent });
        tx.setState(item.id, { laysAt: now + HOUR });
      },
      ...hooks,
    });
    const hen = { kind: "hen", name: "Hen", tags: { "game/hen": {} } };
    const game = start(createCatalog([timed, { items: [hen] }], { fragments: [fragment] }));
    put(game.engine, "hen", heap);
    return game;
  }

  it("make the same of one long absence as of many short ones", () => {
    const [long, short] = [withHooks({}), withHooks({})];
    long.pass(10 * HOUR);
    for (let minute = 0; minute < 600; minute += 7) short.pass(Math.min(7, 600 - minute) * MINUTE);
    assert.ok(long.engine.count("heap", "rotten") > 0);
    assert.deepEqual(long.engine.items("heap"), short.engine.items("heap"));
  });

  for (const [fault, onDue, message] of [
    ["throws", (_, __, { tx }) => tx.add("coin", heap) && assert.fail("boom"), /boom/],
    ["stays due", (_, __, { tx }) => tx.add("coin", heap), /left its item due/],
    ["is async", async () => {}, /cannot be async/],
  ] as const) {
    it(`change nothing and hold up nothing when a step ${fault}`, () => {
      const { engine, errors, pass, has } = withHooks({ onDue });
      put(engine, "meat", heap);
      assert.deepEqual([pass(2 * HOUR), pass(MINUTE), has("heap"), errors.length], [1, 0, "hen rotten", 1]);
      assert.match(String(errors[0].cause), message);
    });
  }

  it("end steps that cause each other with no time passing", () => {
    const { errors, pass, has } = withHooks({
      onDue(_, __, { tx, item, now }) {
        tx.remove(item.id);
        tx.add("hen", heap, { state: { laysAt: now } });
      },
    });
    assert.deepEqual([pass(HOUR), has("heap")], [101, "hen"]);
    assert.match(errors.join(), /no time passing/);
  });

  it("may not change an item's size or weight in passing, nor come without their other half", () => {
    assert.throws(() => withHooks({ weight: (_, __, { laysAt }) => (laysAt ? 2 : 1) }), /Do that in onDue/);
    assert.throws(() => withHooks({ onDue: undefined }), /needs both dueAt and onDue/);
    assert.throws(() => withHooks({ mergedFields: ["laysAt"] }), /needs both mergedFields and merge/);
  });

  it("may have a field that a built-in fragment has, unless a kind uses that", () => {
    const own = defineFragment({
      tag: "game/lease",
      settings: (z) => z.null(),
      state: (z) => z.object({ expiresAt: z.int() }),
    });
    assert.equal(createCatalog({ items: [] }, { fragments: [own] }).stateRules.has("game/lease"), true);
    assert.throws(() => createCatalog(timed, { fragments: [own] }), /also used by "item\/rental"/);
  });
});

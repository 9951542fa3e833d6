import type { InventoryEngine } from "colyseus-inventory/engine";
import { crate, heap, hero, newEngine, ok, put, refused, shelf } from "./game.ts";

describe("bad input is refused and changes nothing:", () => {
  let engine: InventoryEngine;
  let id: string;
  beforeEach(() => {
    engine = newEngine();
    id = put(engine, "coin", crate, 9);
  });

  const cyclic: Record<string, unknown> = {};
  cyclic.self = cyclic;
  const notText = [null, undefined, 7, {}, ["coin"], Symbol("id")];
  const unknown = ["nothing", "", "__proto__", "constructor"];

  const takingQuantity = [
    (quantity) => engine.add("coin", hero, { quantity }),
    (quantity) => engine.remove(id, { quantity }),
    (quantity) => engine.spend("coin", crate, { quantity }),
    (quantity) => engine.move(id, hero, { quantity }),
    (quantity) => engine.split(id, { quantity }),
  ];
  const takingName = [
    (name) => engine.add(name, hero),
    (name) => engine.spend(name, hero),
    (name) => engine.remove(name),
    (name) => engine.move(name, hero),
    (name) => engine.move(id, { parent: name }),
    (name) => engine.split(name, { quantity: 1 }),
    (name) => engine.swap(id, name),
    (name) => engine.swap(name, id),
    (name) => engine.sort({ parent: name }),
    (name) => engine.createInventory("new", name),
    (name) => engine.deleteInventory(name),
    (name) => engine.setMaxWeight(name, 1),
  ];
  const takingPlace = [
    (place) => engine.add("coin", place),
    (place) => engine.move(id, place),
    (from) => engine.spend("coin", from),
    (to) => engine.split(id, { quantity: 1, to }),
    (place) => engine.moveAll(place, heap),
    (place) => engine.moveAll(crate, place),
    (place) => engine.sort(place),
    (place) => engine.clear(place),
    (place) => engine.setSlots(place, 1),
  ];
  const takingOptions = [
    (options) => engine.add("coin", hero, options),
    (options) => engine.remove(id, options),
    (options) => engine.spend("coin", crate, options),
    (options) => engine.move(id, hero, options),
    (options) => engine.split(id, options),
    (options) => engine.createInventory("new", "heap", options),
  ];
  const badSpots = [
    { x: 1 },
    { y: 1 },
    { x: 0.5, y: 0 },
    { x: "0", y: "0" },
    { x: Number.NaN, y: 0 },
    { rot: 45 },
    { slot: 0 },
    { slot: null },
    { slot: 0, x: 0, y: 0 },
    { container: 1 },
    { row: 1 },
  ];
  const badStates = [
    null,
    [],
    "x",
    { a: Number.NaN },
    { a: 1n },
    { a: new Date() },
    { a: () => 1 },
    { a: [undefined] },
    cyclic,
    { a: "é".repeat(2100) },
    JSON.parse('{"a":{"__proto__":1}}'),
  ];

  const cases: [string, string, unknown[], ((value) => ReturnType<InventoryEngine["transact"]>)[]][] = [
    [
      "quantities",
      "bad_request",
      [0, -5, 1.5, Number.NaN, 2 ** 53, 2 ** 32, Number.POSITIVE_INFINITY, "1", null, 1n],
      takingQuantity,
    ],
    ["unknown ids and kinds", "not_found", unknown, takingName],
    ["ids and kinds that are not text", "bad_request", notText, takingName],
    [
      "malformed places",
      "bad_request",
      [null, "crate", [], {}, ...badSpots.map((spot) => ({ ...crate, ...spot }))],
      takingPlace,
    ],
    ["unknown containers", "not_found", unknown.map((container) => ({ ...crate, container })), takingPlace],
    [
      "malformed options",
      "bad_request",
      [null, 3, [], { quantiy: 1 }, JSON.parse('{"__proto__":{}}'), { from: null }, { reason: "" }],
      takingOptions,
    ],
    ["states", "bad_request", badStates, [(state) => engine.add("key", hero, { state })]],
    [
      "inventory ids",
      "bad_request",
      [...notText, "", "__proto__", "a\0", "x".repeat(129)],
      [(name) => engine.createInventory(name, "heap")],
    ],
    [
      "weight limits",
      "bad_request",
      [-1, Number.NaN, Number.POSITIVE_INFINITY, "5", undefined],
      [(grams) => engine.setMaxWeight("hero", grams)],
    ],
    ["slot counts", "bad_request", [-1, 1.5, 2 ** 53, "all", null], [(slots) => engine.setSlots(shelf, slots)]],
  ];
  for (const [name, code, values, verbs] of cases) {
    it(name, () => {
      for (const value of values) for (const verb of verbs) refused(engine, code, () => verb(value));
      ok(engine.move(id, hero));
    });
  }
});

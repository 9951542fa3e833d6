import assert from "node:assert/strict";
import { definitionsJsonSchema } from "colyseus-inventory/engine";
import { assertProblem, catalogOf, times } from "./game.ts";

const gem = { kind: "gem" };
const big = { id: "big", pools: [{ rolls: 60_000, entries: [gem] }] };
const rewards = (...guaranteed: object[]) => ({ lootTables: [big, { id: "t", guaranteed }] });
const gun = (content: object) => rewards({ kind: "gun", contents: [content] });
const bags = (depth: number, last: object = gem) => (depth ? { kind: "bag", contents: [bags(depth - 1, last)] } : last);
const [origin, one] = [0, 1].map((n) => ({ x: n, y: n }));
const spawner = (fields: object) => ({
  lootTables: [big],
  spawners: [{ id: "s", position: origin, ...gem, ...fields }],
});
const area = (shape: object) => spawner({ position: undefined, area: shape });
const twice = [{ table: "big" }, { table: "big" }];

const PROBLEMS: Record<string, [object, RegExp]> = {
  "a table with nothing": [{ lootTables: [{ id: "t" }] }, /needs "pools" or "guaranteed"/],
  "a cycle through a reward": [rewards({ table: "t" }), /guaranteed\[0]\.table closes a cycle: t -> t/],
  "a cycle through contents": [rewards(bags(2, { table: "t" })), /contents\[0]\.contents\[0]\.table closes a cycle/],
  "too many draws in rewards": [rewards(...twice), /can take 120002 draws/],
  "too many stacks": [rewards({ kind: "bag", quantity: { min: 1, max: 100_001 } }), /can take 100001 draws/],
  "too many draws in contents": [rewards({ kind: "bag", contents: twice }), /can take 120003 draws/],
  "too many draws in a spawner": [spawner({ kind: "bag", contents: twice }), /spawners\[0] can take 120002 draws/],
  "too many bags in bags": [
    { lootTables: times(33, (n) => ({ id: `t${n}`, guaranteed: [n < 32 ? bags(1, { table: `t${n + 1}` }) : gem] })) },
    /lootTables\[0] nests items more than 32 deep/,
  ],
  "too long a chain of rewards": [
    { lootTables: times(257, (n) => ({ id: `t${n}`, guaranteed: n < 256 ? [{ table: `t${n + 1}` }] : [] })) },
    /nests tables more than 256 deep/,
  ],
  "negative luck": [{ lootTables: [{ id: "t", pools: [{ entries: [{ ...gem, luck: -1 }] }] }] }, /at least 0/],
  "an empty range": [rewards({ ...gem, when: { level: {} } }), /when\.level is empty/],
  "a backward range": [rewards({ ...gem, when: { level: { min: 2, max: 1 } } }), /Swap them/],
  "state on a table": [rewards({ table: "big", state: {} }), /state applies only beside a "kind"/],
  "state that a fragment refuses": [rewards({ kind: "gun", state: { durability: -1 } }), /state\.durability is -1/],
  "too much state": [rewards({ ...gem, state: { note: "x".repeat(5000) } }), /more than 4096 bytes/],
  "a reserved field of state": [rewards({ ...gem, state: { constructor: 1 } }), /Rename it/],
  "a filled stack": [rewards({ ...bags(1), quantity: 2 }), /quantity must be 1 beside "contents"/],
  "contents in a gem": [rewards({ ...gem, contents: [gem] }), /"gem" has no containers/],
  "an unknown container": [gun({ kind: "ore", container: "round" }), /Did you mean "rounds"/],
  "an unknown slot": [gun({ kind: "scope", slot: "Sihgt" }), /Did you mean "Sight"/],
  "a slot past the end": [gun({ kind: "ore", slot: 2 }), /slot is 2, which is not a slot in "gun"/],
  "no container that fills by itself": [gun({ kind: "ore" }), /needs a "container"/],
  "contents that a filter refuses": [gun({ ...gem, container: "rounds" }), /"rounds" of "gun" does not accept/],
  "contents that are not worn there": [gun({ ...gem, slot: "Sight" }), /"rail" of "gun" does not accept/],
  "a spawner's contents": [spawner({ kind: "gun", contents: [gem] }), /spawners\[0]\.contents\[0] needs a "container"/],
  "no place": [spawner({ position: undefined }), /needs one of "position", "area"/],
  "two places": [spawner({ area: { from: origin, to: one } }), /has "position" and "area"/],
  "two shapes": [area({ from: origin, radius: 1 }), /must be one shape/],
  "half a shape": [area({ center: origin }), /area\.radius is missing/],
  "z in one corner": [area({ from: origin, to: { ...one, z: 1 } }), /in one corner only/],
  "z in the radius alone": [area({ center: origin, radius: { ...one, z: 1 } }), /the center has none/],
  "a negative radius": [area({ center: origin, radius: -1 }), /at least 0/],
  "a flat polygon": [area({ points: [origin, origin, one, { x: 2, y: 2 }] }), /lie in one line/],
  "a tilted polygon": [area({ points: [origin, one, { x: 0, y: 1, z: 1 }] }), /differ in "z"/],
  "a chance in percent": [spawner({ chance: 50 }), /at most 1\./],
  "none alive": [spawner({ maxAlive: 0 }), /at least 1\./],
  "too many alive": [spawner({ maxAlive: 10_001 }), /at most 10000\./],
  "no time to respawn": [spawner({ respawnMs: 0 }), /at least 1\./],
  "a chest's rule without one": [spawner({ takeOnly: true }), /takeOnly applies only beside a "chest"/],
  "personal and restocking": [spawner({ chest: "crate", personal: true, restockMs: 5 }), /cannot go with "personal"/],
  "# in an id": [spawner({ id: "a#2" }), /has a "#"/],
  "a long id": [spawner({ id: "x".repeat(121) }), /The limit is 120/],
};

describe("loot and spawner formats", () => {
  for (const [name, [definitions, message]] of Object.entries(PROBLEMS)) {
    it(`refuse ${name}`, () => assertProblem(() => catalogOf(definitions), message));
  }

  it("count each entry of a unique pool once", () => {
    const withPool = (unique) => ({
      lootTables: [big, { id: "t", pools: [{ rolls: 9, unique, entries: [twice[0], gem] }] }],
    });
    assert.ok(catalogOf(withPool(true)).lootTable("t"));
    assertProblem(() => catalogOf(withPool(false)), /can take 540009 draws/);
  });

  it("make a disc or a sphere of a number, and keep a spawner's rules", () => {
    const radiusAt = (center) => catalogOf(area({ center, radius: 2 })).spawners[0].area.radius;
    assert.deepEqual(radiusAt(origin), { x: 2, y: 2 });
    assert.deepEqual(radiusAt({ ...origin, z: 0 }), { x: 2, y: 2, z: 2 });
    const rules = {
      chest: "crate",
      chance: 0.5,
      maxAlive: 3,
      respawnMs: 1,
      despawnMs: 2,
      restockMs: 3,
      takeOnly: true,
    };
    assert.deepEqual(catalogOf(spawner({ ...rules, state: { cut: true } })).spawners, [
      { id: "s", position: origin, ...rules, entries: [{ ...gem, state: { cut: true }, weight: 1, quantity: 1 }] },
    ]);
  });

  it("are in the JSON Schema", () => {
    const schema = JSON.stringify(definitionsJsonSchema());
    for (const field of ["guaranteed", "contents", "when", "radius", "restockMs"])
      assert.ok(schema.includes(`"${field}":`));
  });
});

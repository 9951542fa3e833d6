import assert from "node:assert/strict";
import {
  canEquipToSlot,
  containerAcceptsItem,
  createCatalog,
  defineFragment,
  definitionsJsonSchema,
  getEffectiveSize,
  isConsumable,
  isContainer,
  isExaminable,
  isFoldable,
  isStackable,
} from "colyseus-inventory/engine";
import { assertProblems, item, problemsOf } from "./problems.ts";

const file = {
  $schema: "./schema.json",
  items: [
    item("stone"),
    item("gear/creel", {
      version: 2,
      description: "Wicker.",
      icon: "creel.png",
      sounds: { drop: "thud" },
      weight: 700,
      size: { w: 2, h: 3 },
      tags: {
        "equipment/slot": { slots: ["Backpack", "Frontpack"] },
        "inventory/storage": {
          grid: { w: 4, h: 5 },
          texture: "weave.png",
          accepts: ["fish/", "bait"],
          excludes: ["fish/shark"],
          maxWeight: null,
        },
        "item/foldable": { foldedSize: { w: 2, h: 1 } },
      },
    }),
    item("fish/perch", {
      tags: {
        "inventory/stackable": { maxStack: 4 },
        "item/consumable": { uses: 2, effect: "food:eat", effectParams: { hunger: -5 }, useDuration: 800 },
        "item/examinable": {},
        "angling/catch": { depth: [1, 4] },
      },
    }),
  ],
};

describe("a catalog", () => {
  const catalog = createCatalog(file);
  const [stone, creel, perch] = catalog.items;

  it("fills in defaults, and keeps the game's own data", () => {
    const capabilities = { maxStack: 1, containers: [], maxWeight: null, equipSlots: [], blocksSlots: [] };
    assert.deepEqual(stone, {
      ...item("stone"),
      version: 1,
      weight: 0,
      size: { w: 1, h: 1 },
      tags: {},
      ...capabilities,
    });
    const rules = { accepts: ["fish/", "bait"], excludes: ["fish/shark"], auto: true, public: false, maxWeight: null };
    assert.deepEqual(creel.containers, [{ type: "grid", name: "main", w: 4, h: 5, texture: "weave.png", ...rules }]);
    assert.deepEqual(perch.tags["angling/catch"], { depth: [1, 4] });
  });

  it("is frozen, and leaves the objects it was made from alone", () => {
    assert.throws(() => Object.assign(creel.size, { w: 9 }), TypeError);
    assert.ok(!Object.isFrozen(file.items[2].tags["item/consumable"].effectParams));
    for (const name of ["__proto__", "constructor"]) {
      assert.deepEqual(
        [catalog.definition(name), catalog.template(name), catalog.lootTable(name)],
        [undefined, undefined, undefined],
      );
    }
  });

  it("answers the capability helpers", () => {
    const having = (helper) => catalog.items.filter((definition) => helper(definition));
    for (const helper of [isContainer, isFoldable, (each) => canEquipToSlot(each, "Frontpack")])
      assert.deepEqual(having(helper), [creel]);
    for (const helper of [isStackable, isConsumable, isExaminable]) assert.deepEqual(having(helper), [perch]);
    assert.equal(canEquipToSlot(creel, "Head"), false);
    assert.deepEqual(
      [getEffectiveSize(creel), getEffectiveSize(creel, true), getEffectiveSize(stone, true)],
      [
        { w: 2, h: 3 },
        { w: 2, h: 1 },
        { w: 1, h: 1 },
      ],
    );
  });

  it("matches filters at a slash", () => {
    const accepted = ["fish", "fish/perch", "fish/sharkfin", "bait", "bait/worm"];
    const others = ["fis", "fishing/rod", "fish/shark", "fish/shark/white", "baits", "old/fish"];
    assert.deepEqual(
      [...accepted, ...others].filter((kind) => containerAcceptsItem(creel, kind)),
      accepted,
    );
    assert.equal(containerAcceptsItem(stone, "fish"), false);
  });

  it("gives the usual eight equipment slots", () => {
    const { templates } = createCatalog({ inventories: [{ id: "t", containers: { gear: { equipment: true } } }] });
    assert.equal(`${templates[0].containers[0].slots}`, "Head,Body,UpperBody,Backpack,Frontpack,Arms,Legs,Shoes");
  });
});

describe("a catalog's options", () => {
  const haul = defineFragment({ tag: "angling/catch", settings: (z) => z.strictObject({ depth: z.number() }) });

  it("follow renames to their end, and keep migrations and public tags", () => {
    const migrate = () => ({ quantity: 1 });
    const catalog = createCatalog(file, {
      renamedKinds: { pebble: "rock", rock: "stone" },
      migrations: { stone: migrate },
      publicTags: ["angling/catch"],
    });
    assert.deepEqual(
      [...catalog.renamedKinds],
      [
        ["pebble", "stone"],
        ["rock", "stone"],
      ],
    );
    assert.deepEqual([catalog.migrations.get("stone"), catalog.publicTags], [migrate, ["angling/catch"]]);
  });

  const cases: [string, object, ...RegExp[]][] = [
    ["a misspelled option", { publicTag: [] }, /Did you mean "publicTags"/],
    ["a rename to nothing", { renamedKinds: { rock: "stoen" } }, /Did you mean "stone"/],
    ["a rename of a defined kind", { renamedKinds: { stone: "fish/perch" } }, /still defined/],
    ["renames in a circle", { renamedKinds: { a: "b", b: "a" } }, /in a circle/, /in a circle/],
    ["a migration of nothing", { migrations: { rock: () => ({}) } }, /migrations\.rock leads to "rock"/],
    ["settings that break a fragment's format", { fragments: [haul] }, /depth is a list\. It must be a number/],
    [
      "a fragment's unsound stack limit",
      { fragments: [{ ...haul, settings: (z) => z.json(), capabilities: () => ({ maxStack: 0 }) }] },
      /stack limit of 0/,
    ],
  ];
  for (const [name, options, ...messages] of cases)
    it(`refuse ${name}`, () => assertProblems(problemsOf(file, options), ...messages));

  it("refuse two fragments with one tag", () => {
    assert.throws(() => createCatalog({}, { fragments: [{ ...haul, tag: "item/foldable" }] }), /Two fragments claim/);
  });

  it("put a game's fragments in the JSON Schema", () => {
    const tags = (options) =>
      Object.keys(definitionsJsonSchema(options).properties.items.items.properties.tags.properties);
    assert.deepEqual(tags({ fragments: [haul] }), [...tags({}), "angling/catch"]);
    assert.ok(tags({}).includes("inventory/storage"));
  });
});

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { loadCatalog, spawnersFromTiled } from "colyseus-inventory";
import { assertProblem, catalogOf, inventories, items } from "./game.ts";

const properties = (values: object) => Object.entries(values).map(([name, value]) => ({ name, value }));
const object = (fields: object = {}, values: object = { kind: "gem" }) => ({
  ...{ id: 7, name: "", type: "spawner", x: 100, y: 50, width: 0, height: 0, rotation: 0, visible: true },
  properties: properties(values),
  ...fields,
});
const layer = (objects: object[], fields = {}) => ({ type: "objectgroup", name: "loot", objects, ...fields });
const mapOf = (layers: object[], fields = {}) => ({ type: "map", orientation: "orthogonal", layers, ...fields });
const tilesets = [
  {
    firstgid: 1,
    tilewidth: 20,
    tileheight: 10,
    tiles: [{ id: 2, type: "spawner", properties: properties({ kind: "ore", solid: true }) }],
  },
  { firstgid: 11, tilewidth: 20, tileheight: 10, objectalignment: "top", tileoffset: { x: 1, y: 2 } },
  { firstgid: 21, source: "props.tsx" },
];
const read = (map: object) => catalogOf({ spawners: spawnersFromTiled(map, { map: "cave" }) }).spawners;
const alone = (one: object, fields = {}) => mapOf([layer([one])], { tilesets, ...fields });
const xy = (x: number, y: number) => ({ x, y });
const size = { width: 40, height: 20 };

const PLACES = {
  point: [{ point: true }, xy(100, 50)],
  rectangle: [size, { from: xy(100, 50), to: xy(140, 70) }],
  "rectangle, a quarter turned": [
    { ...size, rotation: 90 },
    { from: xy(80, 50), to: xy(100, 90) },
  ],
  "rectangle, turned": [
    { width: 10, height: 5, rotation: (Math.atan2(3, 4) * 180) / Math.PI },
    { points: [xy(100, 50), xy(108, 56), xy(105, 60), xy(97, 54)] },
  ],
  ellipse: [
    { ...size, ellipse: true },
    { center: xy(120, 60), radius: xy(20, 10) },
  ],
  "ellipse, a quarter turned": [
    { ...size, ellipse: true, rotation: -90 },
    { center: xy(110, 30), radius: xy(10, 20) },
  ],
  "polygon, turned": [
    { polygon: [xy(0, 0), xy(9, 0), xy(0, 4)], rotation: 180 },
    { points: [xy(100, 50), xy(91, 50), xy(100, 46)] },
  ],
  tile: [{ ...size, gid: 1 }, xy(120, 40)],
  "tile of its own size": [{ gid: 1 }, xy(110, 45)],
  "tile, flipped and turned": [{ ...size, gid: 0x80000001, rotation: 90 }, xy(110, 70)],
  "tile, aligned and offset": [{ ...size, gid: 11 }, xy(102, 64)],
};

describe("spawnersFromTiled", () => {
  for (const [name, [fields, expected]] of Object.entries(PLACES)) {
    it(`places a ${name}`, () => {
      const [{ position, area }] = read(alone(object(fields)));
      assert.deepEqual(position ?? area, expected);
    });
  }

  it("outlines a turned ellipse and a capsule", () => {
    const outline = (fields) => read(alone(object({ ...size, x: 0, y: 0, ...fields })))[0].area.points;
    for (const { x, y } of outline({ ellipse: true, rotation: 45 })) {
      const [along, across] = [(x + y) / Math.SQRT2, (y - x) / Math.SQRT2];
      assert.ok(Math.abs(Math.hypot((along - 20) / 20, (across - 10) / 10) - 1) < 1e-6);
    }
    for (const { x, y } of outline({ capsule: true }))
      assert.ok(Math.abs(Math.hypot(Math.abs(x - 20) - 10, y - 10) - 10) < 1e-6);
  });

  it("adds the offsets of groups, scales, and inherits class and properties", () => {
    const objects = [
      object({ type: "" }, { z: 3, quantity: '{ "min": 1, "max": 2 }', chest: "" }),
      object({ id: 8, type: "" }, { id: "boss", entries: '[{ "kind": "ore" }]', chance: 1 }),
    ];
    const inner = layer(objects, { offsetx: 6, properties: properties({ kind: "coin", chance: 0.5, music: "drip" }) });
    const group = { type: "group", class: "Spawner", offsetx: 4, offsety: -10, layers: [inner] };
    const entry = { weight: 1, quantity: 1 };
    assert.deepEqual(read(mapOf([group], { properties: properties({ pixelsPerUnit: 10 }) })), [
      {
        id: "cave/7",
        map: "cave",
        position: { x: 11, y: 4, z: 3 },
        chance: 0.5,
        entries: [{ ...entry, kind: "coin", quantity: { min: 1, max: 2 } }],
      },
      { id: "boss", map: "cave", position: xy(11, 4), chance: 1, entries: [{ ...entry, kind: "ore" }] },
    ]);
  });

  it("takes only spawners, by ids that outlast moving and renaming", () => {
    const objects = [
      object({ id: 1, type: "door", polyline: [] }),
      object({ id: 2, type: undefined, class: "spawner" }),
      object({ id: 3, type: "", gid: 3 }, {}),
      object({ id: 4, type: "", gid: 21 }, {}),
      { id: 5, template: "tree.tx", x: 0, y: 0 },
    ];
    const found = (list) =>
      read(mapOf([{ type: "tilelayer", data: [1] }, layer(list)], { tilesets })).map(
        ({ id, entries }) => `${id} ${entries[0].kind}`,
      );
    assert.deepEqual(found(objects), ["cave/2 gem", "cave/3 ore"]);
    assert.deepEqual(found(objects.map((each) => ({ ...each, x: 1, name: "new" })).reverse()), [
      "cave/3 ore",
      "cave/2 gem",
    ]);
  });

  for (const [name, map, message] of [
    [
      "a polyline",
      alone(object({ polyline: [], name: "Vein" })),
      /layers\[0]\.objects\[0] \(object 7, "Vein"\) is a polyline/,
    ],
    ["text", alone(object({ text: { text: "Hi" } })), /is text/],
    ["a template", alone(object({ template: "chest.tx" })), /object template "chest\.tx".*Detach/],
    ["a separate tileset", alone(object({ gid: 21 })), /"props\.tsx".*Embed/],
    ["a typo", alone(object({}, { kind: "gem", respawnMS: 5 })), /Did you mean "respawnMs"/],
    ["bad JSON", alone(object({}, { entries: "[{" })), /entries is "\[{", which is not JSON/],
    ["a bad z", alone(object({}, { kind: "gem", z: "up" })), /z is "up"/],
    ["a bad scale", alone(object(), { properties: properties({ pixelsPerUnit: 0 }) }), /"pixelsPerUnit" to 0/],
    ["isometric rotation", alone(object({ rotation: 5 }), { orientation: "isometric" }), /on an isometric map/],
    ["what is no map", { items: [] }, /layers is missing/],
  ]) {
    it(`refuses ${name}`, () => assertProblem(() => read(map), message));
  }

  it("throws for bad arguments", () => {
    assert.throws(() => spawnersFromTiled("cave.tmj", { map: "cave" }), /parsed JSON map/);
    assert.throws(() => spawnersFromTiled(mapOf([])), /needs the map's name/);
  });
});

describe("loadCatalog with Tiled maps", () => {
  let folder: string;
  beforeEach(async () => {
    folder = await mkdtemp(join(tmpdir(), "maps-"));
  });
  afterEach(() => rm(folder, { recursive: true }));

  const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content, null, 1));
  async function load(files: object) {
    for (const [name, content] of Object.entries({ "items.json": { items, inventories }, ...files })) {
      await writeFile(join(folder, name), textOf(content));
    }
    return loadCatalog(folder);
  }

  it("loads maps by their file names, with the JSON tilesets that they use", async () => {
    const { spawners } = await load({
      "cave.tmj": alone(object()),
      "cave.tmx": "<map/>",
      "town.json": alone(object({ ...size, gid: 1 }), { tilesets: [{ firstgid: 1, source: "props.json" }] }),
      "props.json": { type: "tileset", objectalignment: "center" },
    });
    assert.deepEqual(
      spawners.map(({ id, map, position }) => [id, map, position]),
      ["cave", "town"].map((map) => [`${map}/7`, map, xy(100, 50)]),
    );
  });

  it("points at the map's own line and object, and reports everything at once", async () => {
    const map = mapOf([
      layer([object({ id: 6, polyline: [] }), object({ name: "Vein" }, { chance: 1, kind: "gems" })]),
    ]);
    const lineOf = (text) =>
      textOf(map)
        .split("\n")
        .findIndex((line) => line.includes(text)) + 1;
    const { problems } = await load({ "cave.tmj": map }).catch((error) => error);
    assert.deepEqual(
      problems.map(({ file, line, path }) => [file, line, path]),
      [
        [join(folder, "cave.tmj"), lineOf('"id": 6') - 1, "layers[0].objects[0]"],
        [join(folder, "cave.tmj"), lineOf('"gems"'), "layers[0].objects[1]"],
      ],
    );
    assert.match(problems[1].message, /^\(object 7, "Vein"\): kind names "gems".*Did you mean "gem"/);
  });

  it("reads XML and JSON templates of a spawner tile alike, and each of Tiled's exports", async () => {
    const made = new URL("tiled/", import.meta.url);
    await cp(made, folder, { recursive: true, filter: (path) => !/\.tm[jx]$/.test(path) });
    const quantity = { min: 1, max: 3 };
    for (const name of ["cave.tmx", "linked.tmj", "detached.tmj", "resolved.tmj"]) {
      const file = `cave${extname(name)}`;
      const { spawners } = await load({ [file]: await readFile(new URL(name, made), "utf8") });
      await rm(join(folder, file));
      assert.deepEqual(
        spawners.map(({ id, position, area, chance, entries: [{ kind, table, quantity }] }) => [
          id,
          position ?? area,
          chance,
          kind ?? table,
          quantity,
        ]),
        [
          ["cave/1", xy(24, 24), 0.5, "ore", quantity],
          ["cave/2", xy(40, 24), undefined, "ore", 1],
          ["cave/3", xy(64, 16), 0.5, "gem", quantity],
          ["cave/4", { points: [xy(10, 0), xy(18, 0), xy(10, 4.5)] }, undefined, "coin", 2],
          ["cave/6", xy(8, 8), undefined, "gem", 1],
        ],
        name,
      );
    }
  });

  describe("with an object from a template of a tile", () => {
    const onTile = { kind: "ore", quantity: 3, respawnMs: 500, solid: true };
    async function spawnerOf(onTemplate: object, onObject: object, onLayer = {}) {
      const tileset = { firstgid: 1, tiles: [{ id: 0, type: "spawner", properties: properties(onTile) }] };
      const instance = { id: 1, template: "vein.json", properties: properties(onObject) };
      const { spawners } = await load({
        "vein.json": { type: "template", tileset, object: { gid: 1, properties: properties(onTemplate) } },
        "cave.tmj": mapOf([layer([instance], { properties: properties(onLayer) })]),
      });
      const [{ entries, respawnMs, maxAlive }] = spawners;
      return [entries[0].kind, entries[0].quantity, respawnMs, maxAlive];
    }

    it("lets an empty value hide the tile's or the template's, and not the layer's", async () => {
      const emptied = { respawnMs: 0, maxAlive: 0 };
      assert.deepEqual(await spawnerOf({ maxAlive: 4 }, emptied), ["ore", 3, undefined, undefined]);
      assert.deepEqual(await spawnerOf({}, emptied, { maxAlive: 2 }), ["ore", 3, undefined, 2]);
      assert.deepEqual(await spawnerOf({ loot: "gems" }, { loot: "", kind: "gem" }), ["gem", 3, 500, undefined]);
    });

    it("tells the object's own values from those that an export copied from the tile", async () => {
      const entries = '[{ "kind": "gem" }]';
      assert.deepEqual(await spawnerOf({}, { ...onTile, entries }), ["gem", 1, 500, undefined]);
      assert.deepEqual(await spawnerOf({ kind: "coin" }, { ...onTile, entries }), ["gem", 1, 500, undefined]);
      assert.deepEqual(await spawnerOf({ kind: "gem" }, { kind: "ore" }), ["ore", 3, 500, undefined]);
    });

    it("refuses an export whose copies hide the template's values", async () => {
      for (const onTemplate of [{ kind: "gem" }, { entries: '[{ "kind": "gem" }]' }, { respawnMs: 0 }])
        await assert.rejects(spawnerOf(onTemplate, onTile), /is its tile's, not its template's.*"Detach templates"/);
    });
  });

  it("reads lists and classes, and takes empty ones as unset", async () => {
    const row = (kind) => ({ type: "class", propertytype: "Row", value: { kind, table: "", weight: 2 } });
    const item = (kind) =>
      `<item type="class"><properties><property name="kind" value="${kind}"/><property name="weight" type="int" value="2"/></properties></item>`;
    const { spawners } = await load({
      "a.tmj": alone(object({}, { entries: [row("gem"), row("ore")], state: {}, contents: [], respawnMs: 0 })),
      "b.tmx": `<map><objectgroup><object id="7" class="spawner" x="100" y="50"><properties>
        <property name="entries" type="list">${item("gem")}${item("ore")}</property></properties></object></objectgroup></map>`,
    });
    const entries = ["gem", "ore"].map((kind) => ({ kind, weight: 2, quantity: 1 }));
    assert.deepEqual(
      spawners,
      ["a", "b"].map((map) => ({ id: `${map}/7`, map, position: xy(100, 50), entries })),
    );
  });

  it("names a broken map, a missing template, and a reference to an object", async () => {
    const reference = { properties: [...properties({ kind: "gem" }), { name: "maxAlive", type: "object", value: 3 }] };
    const { message, problems } = await load({
      "old.tmx": "<map><objectgroup></map>",
      "cave.tmj": mapOf([
        layer([{ id: 1, template: "chest.tx", properties: properties({ chest: "box" }) }, object(reference)]),
      ]),
    }).catch((error) => error);
    assert.equal(problems.length, 3);
    assert.match(message, /"chest\.tx", which could not be read.*\n.*maxAlive refers to another.*\n.*not valid XML/);
  });
});

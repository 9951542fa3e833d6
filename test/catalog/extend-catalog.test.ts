import assert from "node:assert/strict";
import { CatalogError, createCatalog, InventoryEngine } from "colyseus-inventory/engine";
import { extendCatalog } from "../../src/catalog/loading/extend-catalog.ts";
import { join, startGame, value } from "../support/game.ts";

const catalog = createCatalog(
  {
    items: [{ kind: "stamp", name: "Stamp" }],
    inventories: [{ id: "hero", containers: { main: { slots: 4 } } }],
    lootTables: [{ id: "post", guaranteed: [{ kind: "stamp" }] }],
  },
  { renamedTemplates: { knight: "hero" } },
);
const mailbox = (fields = {}) => ({
  id: "mailbox",
  containers: { letters: { slots: 2 } },
  startingItems: [{ kind: "stamp" }],
  ...fields,
});

function problemsOf(templates) {
  try {
    extendCatalog(catalog, templates, "mail");
  } catch (error) {
    assert.ok(error instanceof CatalogError);
    return error.problems.map(({ file, path, message }) => `${file}: ${path} ${message}`).join("\n");
  }
  assert.fail("It was accepted.");
}

describe("extendCatalog", () => {
  it("adds templates, keeps the rest, and leaves its arguments as they are", () => {
    const written = mailbox();
    const extended = extendCatalog(catalog, [written], "mail");
    const engine = new InventoryEngine(extended);
    value(engine.createInventory("box", "mailbox"));
    assert.equal(engine.count("box", "stamp"), 1);
    assert.deepEqual({ ...extended, templates: extended.templates.slice(0, 1) }, { ...catalog });
    assert.deepEqual([catalog.template("mailbox"), Object.isFrozen(written.containers)], [undefined, false]);
  });

  it("gives one object for equal templates, and the catalog itself for none", () => {
    const extend = (fields) => extendCatalog(catalog, [mailbox(fields)], "mail");
    assert.equal(extendCatalog(catalog, [], "mail"), catalog);
    assert.equal(extend(), extend());
    assert.notEqual(extend(), extend({ maxWeight: null }));
    assert.throws(() => extend({ maxWeight: Number.NaN }), CatalogError);
  });

  it("reports every problem, as for a file", () => {
    const problems = problemsOf([mailbox({ startingItems: [{ kind: "stomp" }] }), mailbox({ id: "$mail" }), 7]);
    assert.match(problems, /mail: templates\[0].startingItems\[0].kind names "stomp".*"stamp"/);
    assert.match(problems, /templates\[1].id starts with "\$".*\n.*templates\[2]/);
    assert.match(problemsOf([mailbox({ id: () => "mailbox" })]), /is not plain JSON/);
    assert.throws(() => extendCatalog(catalog, mailbox(), "mail"), /templates of mail must be a list/);
  });

  it("refuses an id that is in use", () => {
    assert.match(problemsOf([mailbox({ id: "hero" })]), /"hero" is already defined at definitions\[0]/);
    assert.match(problemsOf([mailbox(), mailbox()]), /templates\[1].id "mailbox" is already defined at mail/);
    assert.match(problemsOf([mailbox({ id: "knight" })]), /"knight" is the former id of the template "hero"/);
  });

  it("gives clients the templates", async () => {
    const { room, plugin } = await startGame({
      catalog: extendCatalog(catalog, [mailbox()], "mail"),
      template: "hero",
    });
    const { inventory, sessionId, caughtUp } = await join(room);
    value(plugin.createInventory("box", "mailbox"));
    value(plugin.show(sessionId, "box"));
    await caughtUp();
    assert.deepEqual(inventory.containers("box"), plugin.containers("box"));
    assert.equal(inventory.containers("box")[0].name, "letters");
  });
});

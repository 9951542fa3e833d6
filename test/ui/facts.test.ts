import assert from "node:assert/strict";
import { until, value } from "../support/game.ts";
import { cell, openScreen } from "./screen.ts";

const linesOf = (ui, item) =>
  ui.factsOf(item).lines.map(({ label, text, active }) => [label, text, active && "on"].filter(Boolean).join(": "));

describe("the UI logic: facts and names", () => {
  it("tells of parts, the bonuses with them, and a magazine's units", async () => {
    const { ui, inventory, put } = await openScreen();
    const gun = await put("gun", {});
    const drum = await put("drum", { parent: gun.id, container: "well" });
    await put("coin", { parent: drum.id }, { quantity: 12 });
    assert.deepEqual(linesOf(ui, drum), ["+2 Damage", "Holds: 12 / 30", "Weight: 200 g"]);
    assert.deepEqual(linesOf(ui, inventory.item(gun.id)), [
      "+10 Damage",
      "Attached: Drum",
      "In all: +12 Damage",
      "Drum: 12 / 30",
      "Weight: 1.2 kg",
    ]);
    const fromOutside = { id: "far", kind: "gun", state: {}, parts: [{ ...drum, id: "also far" }] };
    assert.deepEqual(linesOf(ui, fromOutside), ["+10 Damage", "Attached: Drum", "Weight: 1.2 kg"]);
  });

  it("counts the worn pieces of a set as the bonuses do", async () => {
    const { ui, inventory, put } = await openScreen();
    const pelt = await put("pelt", {});
    await put("hood", { container: "worn" });
    await put("hood", { container: "brand" });
    assert.deepEqual(linesOf(ui, pelt), ["Wolf: 1 / 2", "1 piece: +1 Speed: on", "2 pieces: Howl"]);
    assert.deepEqual(inventory.bonuses(inventory.id).abilities, []);
    value(await inventory.equip(pelt.id));
    assert.deepEqual(linesOf(ui, pelt), ["Wolf: 2 / 2", "1 piece: +1 Speed: on", "2 pieces: Howl: on"]);
  });

  it("tells the time left, and of the item under a mouse", async () => {
    const { ui, put } = await openScreen();
    await put("fish", { x: 0, y: 0 });
    ui.pointerMove(cell(0, 0));
    assert.deepEqual(linesOf(ui, ui.state().tooltip.item), ["Spoils in: 1 h 30 min"]);
    ui.pointerMove(cell(1, 0));
    assert.equal(ui.state().tooltip, undefined);
  });

  it("shows the progress of a slow use until it ends, and then of a cooldown on every item of the kind", async () => {
    const { ui, inventory, put } = await openScreen();
    const [meal, salve, spare] = [await put("meal", {}), await put("salve", {}), await put("salve", {})];
    const eating = inventory.use(meal.id);
    const { type, leftMs } = ui.progressOf(meal);
    assert.deepEqual([type, Math.round(leftMs / 10_000), ui.progressOf(salve)], ["action", 2, undefined]);
    await Promise.all([inventory.cancel(), eating]);
    assert.equal(ui.progressOf(meal), undefined);
    value(await inventory.use(salve.id));
    const cooldown = ui.progressOf(spare);
    assert.deepEqual(
      [cooldown.type, Math.round(cooldown.leftMs / 20_000), cooldown.progress < 0.2],
      ["cooldown", 3, true],
    );
  });

  it("shows the progress of a game's own slow action", async () => {
    const { ui, inventory, put } = await openScreen(
      {},
      { actions: [{ id: "polish", label: "Polish", durationMs: 20_000 }] },
    );
    const gem = await put("gem", { x: 0, y: 0 });
    for (const step of ["pointerDown", "pointerUp"]) ui[step]({ ...cell(0, 0), button: 2 });
    await until(ui, () => ui.state().menu.entries);
    const polishing = ui
      .state()
      .menu.entries.find(({ id }) => id === "polish")
      .run();
    const { type, leftMs } = ui.progressOf(gem);
    assert.deepEqual([type, Math.round(leftMs / 10_000)], ["action", 2]);
    await inventory.cancel();
    assert.deepEqual([(await polishing).code, ui.progressOf(gem)], ["aborted", undefined]);
  });

  it("translates every name through one hook", async () => {
    const german = {
      "item sword": "Schwert",
      "affix keen": "scharf",
      "nameFormat rare": "{name} ({prefix})",
      "rarity rare": "Selten",
      "bonus damage": "Schaden",
      "description gem": "Er glänzt.",
      "action discard": "Wegwerfen",
      "container pack": "Rucksack",
    };
    const { ui, inventory, put, press } = await openScreen({ translate: (type, id) => german[`${type} ${id}`] });
    const sword = await put("sword", { x: 0, y: 0 });
    const { name, rarity } = ui.factsOf(sword);
    assert.deepEqual([name, rarity.name, linesOf(ui, sword)], ["Schwert (scharf)", "Selten", ["scharf: +4 Schaden"]]);
    assert.deepEqual([ui.nameOf({ kind: "gem" }), ui.factsOf({ kind: "gem" }).description], ["Gem", "Er glänzt."]);
    ui.focus(inventory.id);
    press(" ", "ArrowRight");
    assert.match(ui.state().announcement, /^Rucksack, column 2/);
    press("Escape", "Enter");
    await until(ui, () => ui.state().menu.entries);
    assert.equal(ui.state().menu.entries.at(-1).label, "Wegwerfen");
  });

  it("names the plugin's own inventories in words", async () => {
    const { ui, inventory, add, put, press } = await openScreen({}, {}, { user: "ann" });
    await put("gem", { x: 4, y: 4 });
    add({ parent: inventory.inbox().id, container: "main", slot: 0 }, cell(5, 4));
    ui.focus(inventory.id);
    press(" ", "ArrowRight");
    assert.match(ui.state().announcement, /^Inbox, slot 1: /);
    assert.deepEqual(
      ["$corpse/player", "$ground"].map((id) => ui.titleOf("template", id)),
      ["Corpse", "Ground"],
    );
  });
});

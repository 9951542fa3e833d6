import assert from "node:assert/strict";
import { until, value } from "../support/game.ts";
import { AT, cell, openScreen } from "./screen.ts";

const finger = (point: object, pointerId = 1) => ({ ...point, pointerType: "touch", pointerId });

describe("the UI logic: dragging", () => {
  it("holds an item by the cell that was pressed, turns it, and shows the cells that it would take", async () => {
    const { ui, put, hold, press, settled, placeOf } = await openScreen();
    const sword = await put("sword", { x: 0, y: 0 });
    assert.equal(hold(cell(0, 1), cell(2, 3)).ok, true);
    assert.deepEqual(ui.state().drag.target.rect, { x: 20, y: 20, width: 10, height: 30 });
    assert.deepEqual(press("r", "w"), [true, false]);
    assert.deepEqual(ui.state().drag.target.rect, { x: 10, y: 30, width: 30, height: 10 });
    assert.equal(ui.pointerUp(cell(2, 3)), true);
    await settled();
    assert.equal(placeOf(sword), "pack 1,3,90");
  });

  it("merges, swaps and puts inside, and says which before and after", async () => {
    const { ui, plugin, put, drag, placeOf } = await openScreen();
    await put("coin", { x: 0, y: 0 }, { quantity: 2 });
    const coins = await put("coin", { x: 1, y: 0 }, { quantity: 3 });
    const [gem, purse] = [await put("gem", { x: 2, y: 0 }), await put("purse", { x: 3, y: 0 })];
    assert.equal((await drag(cell(0, 0), cell(1, 0))).text, "Add to Coin");
    assert.equal(plugin.item(coins.id).quantity, 5);
    assert.equal((await drag(cell(1, 0), cell(2, 0))).text, "Swap with Gem");
    assert.equal(placeOf(gem), "pack 1,0,0");
    assert.equal(ui.state().announcement, "Swapped Coin with Gem");
    assert.equal((await drag(cell(1, 0), cell(3, 0))).text, "Put in Purse");
    assert.equal(plugin.item(gem.id).place.parent, purse.id);
  });

  it("is green exactly where the drop then changes something, for every pair of item and target", async () => {
    const { ui, plugin, inventory, add, put, hold, settled } = await openScreen();
    const own = { parent: inventory.id };
    const sack = await put("sack", { container: "worn", slot: "Back" });
    await put("hood", { container: "brand", slot: "Head" });
    const inSack = { x: 305, y: 5 };
    add({ parent: sack.id, container: "main" }, inSack, 3);
    const targets = [AT.head, AT.back, AT.brand, AT.ground, AT.quick1];
    const seen = new Set<string>();
    for (const kind of ["ring", "purse", "hood"]) {
      for (const to of targets) {
        const item = await put(kind, { parent: sack.id, x: 0, y: 0 });
        const snapshot = () => JSON.stringify([plugin.items(own.parent), plugin.inventoryOf(own.parent).quickSlots]);
        const [before, verdict] = [snapshot(), hold(inSack, to)];
        ui.pointerUp(to);
        await settled();
        assert.equal(snapshot() !== before, verdict.ok, `${kind} to ${JSON.stringify(to)}`);
        seen.add(verdict.refusal?.code ?? "ok");
        value(plugin.remove(item.id));
      }
    }
    assert.deepEqual([...seen].sort(), ["bound", "fixed", "not_accepted", "ok"].sort());
  });

  it("is red for an item whose last move is unanswered, until it is answered", async () => {
    const { ui, inventory, put, hold, settled } = await openScreen();
    const gem = await put("gem", { x: 0, y: 0 });
    void inventory.move(gem.id, { parent: inventory.id, container: "pack", x: 4, y: 4 });
    assert.equal(hold(cell(0, 0), cell(2, 2)).ok, false);
    await settled();
    assert.equal(ui.state().drag.verdict.ok, true);
  });

  it("drops nothing through a cover, and keeps a click on it from the game", async () => {
    const { ui, add, put, drag, placeOf } = await openScreen();
    const gem = await put("gem", { x: 0, y: 0 });
    add({ cover: true }, AT.ground);
    assert.equal(await drag(cell(0, 0), AT.ground), undefined);
    assert.deepEqual([placeOf(gem), ui.pointerDown(AT.ground)], ["pack 0,0,0", true]);
  });

  it("cancels when its target is removed, and does nothing on release", async () => {
    const { ui, put, hold, openCrate, settled, placeOf } = await openScreen();
    const [gem, crate] = [await put("gem", { x: 0, y: 0 }), await openCrate()];
    hold(cell(0, 0), AT.crate);
    crate.remove();
    assert.equal(ui.state().drag, undefined);
    ui.pointerUp(AT.crate);
    await settled();
    assert.equal(placeOf(gem), "pack 0,0,0");
  });

  it("takes a finger that moves at once for a swipe, and one that rests for a drag, which a second finger turns", async () => {
    const { ui, put, settled, placeOf } = await openScreen({ touchDelayMs: 1 });
    const sword = await put("sword", { x: 0, y: 0 });
    ui.pointerDown(finger(cell(0, 1)));
    ui.pointerMove(finger(AT.ground));
    await settled();
    assert.equal(ui.state().drag, undefined);
    ui.pointerUp(finger(AT.ground));
    assert.equal(ui.state().menu, undefined);

    ui.pointerDown(finger(cell(0, 1)));
    await until(ui, () => ui.state().drag);
    ui.pointerMove(finger(cell(2, 2)));
    assert.deepEqual([ui.pointerDown(finger(AT.ground, 2)), ui.pointerUp(finger(AT.ground, 2))], [true, true]);
    ui.pointerUp(finger(cell(2, 2)));
    await settled();
    assert.equal(placeOf(sword), "pack 1,2,90");
  });

  it("drags a quick slot's shortcut, and never its item", async () => {
    const { plugin, inventory, put, drag, placeOf } = await openScreen();
    const [gem, ring] = [await put("gem", { x: 0, y: 0 }), await put("ring", { x: 1, y: 0 })];
    const slots = () => ({ ...plugin.inventoryOf(inventory.id).quickSlots });
    await drag(cell(0, 0), AT.quick1);
    await drag(cell(1, 0), AT.quick2);
    assert.equal((await drag(AT.quick1, AT.quick2)).text, "Swap with Ring");
    assert.deepEqual(slots(), { 1: ring.id, 2: gem.id });
    assert.equal((await drag(AT.quick2, AT.ground)).text, "Remove from quick slots");
    await drag(AT.quick1, AT.nowhere);
    assert.deepEqual(slots(), {});
    assert.equal(placeOf(gem), "pack 0,0,0");
  });
});

describe("the UI logic: clicks and keys", () => {
  it("leaves a click on a zone to the game, unless it dismisses a menu", async () => {
    const { ui, put } = await openScreen();
    await put("gem", { x: 0, y: 0 });
    const click = (at: object) => [ui.pointerDown(at), ui.pointerUp(at)];
    assert.deepEqual(click(AT.ground), [false, false]);
    click({ ...cell(0, 0), button: 2 });
    assert.deepEqual(click(AT.ground), [true, true]);
    assert.equal(ui.state().menu, undefined);
  });

  it("opens a menu on a tap, offers no drop of a bound item, and asks how many to split", async () => {
    const { ui, plugin, inventory, put, settled } = await openScreen();
    await put("ring", { x: 0, y: 0 });
    await put("coin", { x: 1, y: 0 }, { quantity: 9 });
    const entriesAt = async (at: object) => {
      ui.keyDown({ key: "Escape" });
      ui.pointerDown(finger(at));
      ui.pointerUp(finger(at));
      await until(ui, () => ui.state().menu.entries);
      return ui.state().menu.entries;
    };
    assert.deepEqual(
      (await entriesAt(cell(0, 0))).map(({ id }) => id),
      ["assign", "discard"],
    );
    (await entriesAt(cell(1, 0))).find(({ id }) => id === "split").run();
    assert.deepEqual([ui.state().menu, ui.state().splitting.quantity], [undefined, 9]);
    ui.split(4);
    await settled();
    assert.deepEqual(
      plugin.items(inventory.id).map(({ quantity }) => quantity),
      [1, 5, 4],
    );
  });

  it("quick-moves into an open chest on a shift-click, and shows a refusal", async () => {
    const { ui, put, openCrate, settled, placeOf } = await openScreen();
    const gem = await put("gem", { x: 0, y: 0 });
    await put("sword", { x: 1, y: 0 });
    await openCrate();
    for (const at of [cell(0, 0), cell(1, 0)]) {
      ui.pointerDown(at);
      ui.pointerUp({ ...at, shiftKey: true });
    }
    await settled();
    assert.equal(placeOf(gem), "main 0,0,0");
    assert.equal(ui.state().notice.refusal.code, "no_space");
  });

  it("reaches every item with the arrows, which are the game's until it has the focus", async () => {
    const { ui, inventory, put, press } = await openScreen();
    const gems = [];
    for (const [x, y] of [
      [0, 0],
      [4, 0],
      [2, 2],
      [0, 4],
    ])
      gems.push(await put("gem", { x, y }));
    const hood = await put("hood", { container: "worn", slot: "Head" });
    const after = (key: string) => press(key) && ui.state().focus.item;
    assert.deepEqual(press("ArrowRight", " "), [false, false]);
    ui.focus(inventory.id);
    assert.deepEqual(["ArrowRight", "ArrowRight", "ArrowRight"].map(after), gems.slice(1));
    assert.deepEqual(["ArrowUp", "Tab", "ArrowLeft"].map(after), [gems[0], hood, gems[1]]);
  });

  it("moves by keys into a chest, with the focus, and closes one thing at each Escape", async () => {
    const { ui, inventory, put, press, openCrate, settled, placeOf } = await openScreen();
    const [gem, purse] = [await put("gem", { x: 0, y: 0 }), await put("purse", { x: 1, y: 0 })];
    const crate = await openCrate();
    press("i");
    ui.focus(inventory.id);
    press(" ", "Tab", "Tab", "Tab", "Tab");
    assert.equal(ui.state().announcement, "Crate, Main, column 1, row 1: Fits");
    press(" ");
    await settled();
    assert.equal(placeOf(gem), "main 0,0,0");
    assert.equal(ui.state().focus.surface.parent, crate.id);
    ui.openBag(purse.id);
    const open = async () => {
      press("Escape");
      await settled();
      return [ui.state().bags.length, inventory.opened().length, ui.state().open];
    };
    assert.deepEqual(
      [await open(), await open(), await open()],
      [
        [0, 1, true],
        [0, 0, true],
        [0, 0, false],
      ],
    );
    assert.deepEqual(press("Escape"), [false]);
  });
});

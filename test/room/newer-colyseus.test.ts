import assert from "node:assert/strict";
import { $changes } from "@colyseus/schema";
import { connectInventory } from "colyseus-inventory/client";
import { startGame } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { runScript } from "../support/process.ts";

const rename = (name) => [`(?<![$\\w"'/])${name}\\b`, `${name}Renamed`];

const FIXED = {
  additions: ["(?<=this\\.ensureCapacity\\(bytes, it\\.offset)", " + 100000"],
  removal: ["(?<=viewFieldIndexes\\]\\?\\.forEach\\(\\(index\\) => )(?=this\\._remove)", "metadata[index].tag < 0 && "],
  fullState: [
    "(?=this\\.needFullEncode = false)",
    "this.fullEncodeBuffer = new Uint8Array(this.fullEncodeCache.buffer);",
  ],
};

const NONE = { probesForNextRoom: 0, guardsAdditions: false, shieldsField: false, growsFullState: false };

async function runOn(fixture, edits, env = {}) {
  const script = runScript(fixture, { args: [JSON.stringify(edits)], env });
  return JSON.parse((await script.printed(/^result (.*)\.$/m))[1]);
}

const playOn = (...edits) => runOn(new URL("fixtures/other-colyseus.ts", import.meta.url), edits);

describe("another version of Colyseus", () => {
  it("gets no workaround once the bugs are fixed, and then needs none of their internals", async () => {
    const results = await Promise.all(
      ["triggerChanges", "changes"].map((name) => playOn(...Object.values(FIXED), rename(name))),
    );
    assert.deepEqual(results, [NONE, NONE]);
  });

  it("works around its bugs, after one probe in a process, with every optional internal missing", async () => {
    const server = [
      "_fullSyncGen",
      "refCount",
      "changeTrees",
      "_resizeBuffer",
      "fullEncodeBuffer",
      "_socket",
      "getInspectorView",
    ];
    const lifecycle = ["resetAutoDisposeTimeout", "_autoPlugins", "kickClient"];
    const edits = [...server, ...lifecycle, "invoke"].map(rename);
    assert.deepEqual(await playOn(...edits, ["(?<=this\\.)serializer\\b", "codec"]), {
      ...NONE,
      guardsAdditions: true,
      shieldsField: true,
    });
  });

  it("switches off the shortcuts that do not suit it, and every client decodes the same in random play", async () => {
    const otherQueue = [
      ["(?<=(node|current)\\.)changeTree\\b", "tree"],
      ["(?<=\\{ )changeTree(?=, next)", "tree: changeTree"],
    ];
    // No member is missing here, and nothing throws: with sorted changes, clients would just lack new entries.
    const noLinksForNewEntries = [
      "(?<=if \\(!changeTree\\.hasFilteredFields)",
      " || childChangeTree.isNew && changeTree.ref instanceof MapSchema",
    ];
    const game = new URL("fixtures/random-game.ts", import.meta.url);
    const [on, off, partly] = await Promise.all([
      runOn(game, []),
      runOn(game, otherQueue),
      runOn(game, [noLinksForNewEntries], { SEEDS: "0" }),
    ]);
    for (const { error } of [on, off, partly]) assert.ifError(error);
    assert.deepEqual(on.shortcuts, { sortsChanges: true, compactsItems: true });
    assert.deepEqual(off.shortcuts, { sortsChanges: false, compactsItems: false });
    assert.deepEqual(partly.shortcuts, { sortsChanges: false, compactsItems: true });
    assert.deepEqual(on.rounds, off.rounds);
    assert.deepEqual([on.logs, off.logs, partly.logs, on.neverWorked], ["", "", "", []]);
  });

  it("stops a room from starting only for a bug that is there and cannot be worked around", async () => {
    const results = await Promise.all([FIXED.removal, FIXED.additions].map((fix) => playOn(fix, rename("changes"))));
    assert.match(results[0].error, /cannot work around the loss of large additions .* Upgrade colyseus-inventory/);
    assert.match(results[1].error, /cannot work around StateView.remove deleting fields .* Upgrade colyseus-inventory/);
  });

  for (const [message, remove] of [
    [/needs Room._serializer.applyPatches/, (room) => Object.assign(room._serializer, { applyPatches: undefined })],
    [/needs Root.nextUniqueId/, (room) => delete room.state[$changes].root.nextUniqueId],
  ]) {
    it(`stops a room from starting with ${message}`, async () => {
      const lacking = (Game) =>
        class extends Game {
          patchRate = 1e9;
          onCreate() {
            remove(this);
          }
        };
      await assert.rejects(startGame({}, lacking), message);
      assert.match(takeLogs(), message);
    });
  }

  it("does not let connectInventory take what is no joined room", async () => {
    await assert.rejects(async () => connectInventory(Promise.resolve()), /needs a joined room/);
  });
});

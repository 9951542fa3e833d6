import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { seededRandom } from "../../src/catalog/random.ts";
import { Emitter } from "../../src/engine/events.ts";
import { Tree } from "../../src/engine/tree.ts";
import { Saving } from "../../src/saving/saving.ts";
import { SavingEngine } from "../../src/saving/saving-engine.ts";
import { memoryStore } from "../../src/stores/memory.ts";
import { catalog } from "../support/catalog.ts";

describe("saving without a Room", () => {
  it("takes a lease, saves, and hands it to the next who asks", async () => {
    const [store, topics] = [memoryStore(), new EventEmitter()];
    const presence = {
      subscribe: (topic, listener) => topics.on(topic, listener),
      unsubscribe: (topic, listener) => topics.off(topic, listener),
      publish: (topic, message) => topics.emit(topic, message),
    };
    const open = async () => {
      const source = { prefix: await store.openRoom(), issued: 0, seed: 0, random: seededRandom };
      const engine = new SavingEngine(new Tree(catalog, source), new Emitter(assert.ifError));
      const saving = new Saving(engine, {
        store,
        presence,
        saving: { takeoverMs: 60_000, timeoutMs: 60_000, maxBacklog: 100, historyExcludes: [] },
        counters: { saveEnded() {}, saveRetried() {} },
      });
      await saving.start();
      const request = { key: "player:alice", saved: true, yields: true, template: "player", onTaken() {} };
      return { engine, saving, parent: (await saving.leases.acquire(request)).value.main };
    };
    const first = await open();
    assert.ok(first.engine.add("gem", { parent: first.parent }).ok);
    const second = await open();
    assert.deepEqual([first.engine.count(first.parent, "gem"), second.engine.count(first.parent, "gem")], [0, 1]);
    await Promise.all([first.saving.stop(), second.saving.stop()]);
  });
});

import assert from "node:assert/strict";
import { matchMaker } from "@colyseus/core";
import { force } from "../saving/support.ts";
import { gameRoom } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { testServer } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";

let games = 0;

/** `calls` lists the game's own hooks, and `made(n)` resolves when Colyseus has begun to create that many rooms. */
async function defineIsland(options = {}, onDispose = () => {}) {
  const [{ server, sdk }, store, name, calls] = [await testServer(), watchedStore(), `island${games++}`, []];
  class Island extends gameRoom({ store, world: { save: name }, ...options }) {
    autoDispose = true;
    onCreate() {
      calls.push("onCreate");
    }
    onDispose() {
      calls.push("onDispose");
      return onDispose();
    }
  }
  server.define(name, Island);
  return {
    store,
    name,
    calls,
    enter: (user) => sdk.joinOrCreate(name, { user }),
    made: (rooms) =>
      new Promise((done) =>
        store.intercept("openRoom", (call) => (store.calls("openRoom") >= rooms && done()) || call()),
      ),
  };
}

const crowd = (enter) => Promise.all(["a", "b", "c", "d"].map(enter));
const roomsOf = (connections) => new Set(connections.map(({ roomId }) => roomId)).size;

describe("joinOrCreate on a saved world", () => {
  it("brings all who come while it is opening into its one room", async () => {
    const { store, name, calls, enter, made } = await defineIsland();
    void made(4).then(store.hold("load").proceed);
    assert.deepEqual([roomsOf(await crowd(enter)), calls], [1, ["onCreate"]]);
    assert.equal((await matchMaker.query({ name, locked: false })).length, 1);
  });

  it("waits while its room is closing, and opens it again", async () => {
    const [disposing, scoresSaved] = [Promise.withResolvers(), Promise.withResolvers()];
    const { store, calls, enter } = await defineIsland({}, () => disposing.resolve() ?? scoresSaved.promise);
    await (await enter("a")).leave();
    await disposing.promise;
    const asked = store.calls("findHold");
    store.intercept("findHold", (call) => (store.calls("findHold") > asked + 1 && scoresSaved.resolve()) || call());
    await enter("a");
    assert.deepEqual(calls, ["onCreate", "onDispose", "onCreate"]);
  });

  it("takes it over once from a room that has crashed, for all who come meanwhile", async () => {
    const { store, name, calls, enter } = await defineIsland({ saving: { takeoverMs: 1300 } });
    await force(store, `world:${name}`);
    assert.deepEqual([roomsOf(await crowd(enter)), calls], [1, ["onCreate"]]);
    assert.ok(store.calls("openRoom") > 1, "Colyseus made further rooms");
    assert.equal((await store.findHold(`world:${name}`)).epoch, 2);
  });

  it("is refused if its room is full, as is a second room that is asked for", async () => {
    const { name, calls, enter } = await defineIsland();
    const { roomId } = await enter("a");
    await assert.rejects(matchMaker.createRoom(name, {}), /in use in another room/);
    await matchMaker.getLocalRoomById(roomId).setMatchmaking({ maxClients: 1 });
    await assert.rejects(enter("b"), /in use in another room/);
    assert.deepEqual(calls, ["onCreate"]);
    takeLogs();
  });
});

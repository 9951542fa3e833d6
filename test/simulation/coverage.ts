// All that a run must have counted. The verbs are read off the product, so a new one is missed until it is simulated.
import { VerbRunner } from "../../src/engine/verb-runner.ts";
import { PlayerVerbs } from "../../src/protocol/player-verbs.ts";
import { TradeVerbs } from "../../src/protocol/trade-verbs.ts";
import { InventoryPlugin } from "../../src/server/plugin.ts";
import { World } from "../../src/server/world/world.ts";

function methods(prefix, { prototype }, ...but) {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { value }]) => value && name !== "constructor" && !but.includes(name))
    .map(([name]) => prefix + name);
}

const VERBS = [
  ...methods("player ", PlayerVerbs, "recipes"),
  ...methods("player trade.", TradeVerbs),
  ...methods("server ", VerbRunner),
  ...methods("server ", InventoryPlugin, "on"),
  // Spawners run by themselves, and the rest are reads.
  ...methods("server world.", World, "runSpawners", "chest", "chests", "worldItem", "worldItems"),
  ...["transact", "can", "grant"].map((verb) => `server ${verb}`),
];

const FAULTS = [
  ...["cut line", "reconnection", "leave", "late join", "second login", "replaced view", "crash"],
  ...["delayed", "repeated", "resent"].map((how) => `${how} request`),
  ...["slow", "failed", "rejected", "unacknowledged", "lost"].map((how) => `${how} save`),
  ...["player", "world"].map((what) => `takeover of a ${what}`),
  ...["veto", "effect", "action", "listener", "canOpen"].map((hook) => `throwing ${hook}`),
];

/** What shows that the verbs and faults went deep: a trade's end, a rollback, and a comparison of views. */
const RESULTS = ["exchange", "aborted action", "undo", "view"];

export function neverHappened(counts) {
  return [...VERBS, ...FAULTS, ...RESULTS].filter((name) => !counts[name]);
}

// All that a run must have counted. Verbs are read off their classes, so a new one is missed until it is simulated.
import { EngineVerbs } from "../../src/engine/engine-verbs.ts";
import { MarketVerbs } from "../../src/modules/market/market-verbs.ts";
import { PlayerVerbs } from "../../src/modules/player-verbs.ts";
import { ShopVerbs } from "../../src/modules/shops/shop-verbs.ts";
import { TradeVerbs } from "../../src/modules/trade/trade-verbs.ts";

function methods(prefix, { prototype }, ...but) {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { value }]) => value && name !== "constructor" && !but.includes(name))
    .map(([name]) => prefix + name);
}

const VERBS = [
  ...methods("player ", PlayerVerbs, "recipes"),
  ...["player build", "player endorse", "player attach", "player detach", "outside withShared"],
  ...["add", "buy", "stash", "unstash", "stash alone", "send", "verb", "online", "offline"].map((how) => `edit ${how}`),
  ...["unloadInventory", "openShared", "withShared"].map((verb) => `server ${verb}`),
  ...methods("player trade.", TradeVerbs),
  ...methods("player shops.", ShopVerbs, "get", "buyPrice", "sellPrice"),
  "server shops.open",
  ...methods("player market.", MarketVerbs, "payout"),
  ...methods("server ", EngineVerbs),
  ...["transact", "can", "grant", "player", "show", "hide", "loadInventory", "saved"].map((verb) => `server ${verb}`),
  ...["scatter", "addActor", "moveActor", "removeActor"].map((verb) => `server world.${verb}`),
  ...["addChest", "addItem", "moveItem", "spill", "removeChest", "setChestState", "within"].map(
    (verb) => `server world.${verb}`,
  ),
];

const FAULTS = [
  ...["cut line", "reconnection", "leave", "late join", "second login", "refused takeover", "replaced view", "crash"],
  ...["closed room", "lost message", "failed call", "unacknowledged call", "freeze outside", "crash outside"],
  ...["delayed", "repeated", "resent"].map((how) => `${how} request`),
  ...["slow", "failed", "rejected", "unacknowledged", "lost"].map((how) => `${how} save`),
  ...["player", "world", "shared", "parcel"].map((what) => `takeover of a ${what}`),
  ...["veto", "rule", "effect", "action", "listener", "canOpen"].map((hook) => `throwing ${hook}`),
];

/** What shows that the verbs and faults went deep: a trade's end, a rollback, and a comparison of views. */
const RESULTS = [
  ...["exchange", "aborted action", "undo", "view", "verb in a replaced login's onLeave"],
  ...["spoiled", "expired", "smelted", "smelted in a chest"],
  ...["fixed gear held", "server implant", "server extract"],
  ...["delivered parcel", "delayed parcel", "returned parcel", "too many parcels"],
  ...["paid seller", "expired listing", "too many listings", "lost race for a listing"],
  ...["deposit", "taken deposit", "returned deposit", "refused edit", "unknown result"],
  ...["take", "put", "full"].map((access) => `bank move with ${access}`),
  ...["extra inventory shared", "extra inventory taken"],
];

const PARCELS = ["delivered parcel", "delayed parcel", "returned parcel", "takeover of a parcel"];
const SALES = ["player market.buy", "lost race for a listing", "paid seller", "takeover of a parcel"];

/** What a turn or a fault leads to, or is needed for. It stays likelier until those too have been counted. */
const AIMS = {
  "player trade": ["exchange", ...VERBS.filter((name) => name.startsWith("player trade."))],
  "player put": ["deposit", "returned deposit", "bank move with put", "bank move with full"],
  "player take": ["taken deposit", "bank move with take"],
  "player act": ["throwing action"],
  "player open": ["throwing canOpen"],
  "player use": ["throwing effect"],
  "player cancel": ["aborted action"],
  "player send": ["too many parcels"],
  "player shops.buy": ["player shops.sell", "player shops.buyBack"],
  "player shops.sell": ["player shops.buyBack"],
  "player market.list": ["too many listings", "expired listing", "player market.cancel", ...SALES],
  "player market.buy": SALES,
  "player attach": ["player detach"],
  "player detach": ["player attach"],
  "server send": PARCELS,
  "server show": ["deposit", "taken deposit", "returned deposit"],
  "server openShared": ["player endorse", ...RESULTS.filter((name) => name.startsWith("bank move"))],
  "server withShared": ["bank move with take", "takeover of a shared"],
  "server loadInventory": ["extra inventory shared", "extra inventory taken"],
  "server world.addActor": ["server world.moveActor", "server world.removeActor"],
  "player pry": ["fixed gear held"],
  "server implant": ["fixed gear held", "server extract"],
  "server damage": ["server repair"],
  "server rent": ["expired"],
  "server smelt": ["smelted"],
  "server stoke": ["smelted in a chest"],
  edit: VERBS.filter((name) => name.startsWith("edit ")),
  freeze: ["takeover of a player"],
  "rival room": ["lost save", "takeover of a world"],
  "closed room with deposits": ["returned deposit"],
  "second login": ["verb in a replaced login's onLeave"],
};

const REQUIRED = new Set([...VERBS, ...FAULTS, ...RESULTS]);

/** Whether something has yet to be counted, or leads to something that has. */
export function isWanted(counts, name) {
  return [name, ...(AIMS[name] ?? [])].some((each) => REQUIRED.has(each) && !counts[each]);
}

export function neverHappened(counts) {
  return [...REQUIRED].filter((name) => !counts[name]);
}

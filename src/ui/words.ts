import type { RefusalCode } from "../engine/outcome.ts";
import { MARKET_WORDS } from "./market-words.ts";
import { PANEL_WORDS } from "./panel-words.ts";
import { DETAIL_WORDS } from "./refusal-words.ts";

export const REFUSAL_WORDS: Readonly<Record<RefusalCode, string>> = {
  bad_request: "That cannot be done",
  not_found: "It is no longer there",
  stale: "It has changed meanwhile",
  occupied: "Something is in the way",
  out_of_bounds: "It does not fit there",
  no_space: "There is no room",
  not_accepted: "It does not go there",
  too_heavy: "Too heavy",
  too_deep: "Too many bags inside bags",
  too_many_items: "Too many items",
  too_many_open: "Close something first",
  cycle: "A bag cannot go inside itself",
  conflict: "That does not go with what is already there.",
  not_enough: "There is not enough",
  out_of_stock: "Sold out",
  limit_reached: "You cannot buy any more of that",
  bound: "It is bound to its owner",
  fixed: "It cannot be taken off",
  not_examined: "Examine it first",
  cooling_down: "Not ready yet",
  busy: "You are busy",
  aborted: "Interrupted",
  locked: "It is in use",
  reserved: "That is reserved for someone else",
  read_only: "You cannot change that",
  out_of_reach: "Too far away",
  no_station: "That needs a crafting station",
  already_seeded: "It exists already",
  vetoed: "That is not allowed",
  rate_limited: "Slow down",
  store_unavailable: "The game cannot save right now",
  disconnected: "The connection was lost",
  server_error: "Something went wrong",
};

/** Every other text that the interface shows or announce. */
export const WORDS = {
  /** For the names of containers, equipment slots, attributes and the like. */
  title: (id: string): string => {
    // The plugin's own names, such as `$loose` and `$corpse/survivor`, read as "Loose" and "Corpse".
    const name = id.replace(/^\$([^/]*).*/, "$1");
    const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
    return spaced.charAt(0).toUpperCase() + spaced.slice(1);
  },
  grams: (grams: number): string =>
    grams < 1000 ? `${Number(grams.toFixed(1))} g` : `${Number((grams / 1000).toFixed(2))} kg`,
  quantity: (units: number): string =>
    units < 10_000 ? String(units) : new Intl.NumberFormat("en", { notation: "compact" }).format(units),
  cell: (column: number, row: number): string => `column ${column}, row ${row}`,
  slot: (slot: number): string => `slot ${slot}`,
  quickSlot: (slot: number): string => `Quick slot ${slot}`,
  merge: (name: string): string => `Add to ${name}`,
  insert: (name: string): string => `Put in ${name}`,
  swap: (name: string): string => `Swap with ${name}`,
  grabbed: (name: string): string => `Picked up ${name}`,
  placed: (name: string): string => `Placed ${name}`,
  swapped: (name: string, other: string): string => `Swapped ${name} with ${other}`,
  /** One bonus, such as "+4 Damage". */
  bonus: (name: string, value: number): string =>
    `${value < 0 ? "−" : "+"}${Number(Math.abs(value).toFixed(3))} ${name}`,
  pieces: (count: number): string => `${count} ${count === 1 ? "piece" : "pieces"}`,
  duration: (ms: number): string => {
    const seconds = Math.ceil(ms / 1000);
    const [days, hours, minutes] = [86_400, 3600, 60].map((unit) => Math.floor(seconds / unit)) as [
      number,
      number,
      number,
    ];
    if (days > 0) return `${days} d ${hours % 24} h`;
    if (hours > 0) return `${hours} h ${minutes % 60} min`;
    return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
  },
  paused: (duration: string): string => `${duration} (paused)`,
  confirm: (label: string): string => `${label}: are you sure?`,
  instructions: (rotateKey: string | undefined): string =>
    `Arrows go between items, and Enter opens the menu. Space picks up and puts down; meanwhile arrows and Tab move, ${
      rotateKey ? `${rotateKey} rotates, ` : ""
    }and Escape cancels.`,
  from: (sender: string): string => `From ${sender}`,
  /** Takes epoch milliseconds. */
  sentAt: (time: number): string =>
    new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  unavailable: (name: string, quantity: number): string =>
    `${name}${quantity > 1 ? ` ×${quantity}` : ""} is unavailable for now.`,
  inbox: "Inbox",
  inboxEmpty: "Nothing is waiting for you.",
  /** One that names no sender. */
  parcel: "Parcel",
  returned: "Returned to you",
  otherItems: "Waiting for you",
  takeAll: "Take all",
  contentsToo: "Everything in it goes too.",
  fits: "Fits",
  cancelled: "Cancelled",
  empty: "empty",
  quickSlots: "Quick slots",
  weight: "Weight",
  durability: "Durability",
  broken: "Broken",
  uses: "Uses left",
  holds: "Holds",
  attached: "Attached",
  inAll: "In all",
  spoils: "Spoils in",
  expires: "Expires in",
  ready: "Ready in",
  bound: "Bound",
  unexamined: "Examine it to learn more.",
  waiting: "Waiting…",
  open: "Open",
  close: "Close",
  equip: "Equip",
  unequip: "Take off",
  take: "Take",
  store: "Store",
  rotate: "Rotate",
  wield: "Take in hand",
  unwield: "Put away",
  assign: "Add to quick slots",
  unassign: "Remove from quick slots",
  drop: "Drop",
  split: "Split",
  amount: "Amount",
  cancel: "Cancel",
  ...DETAIL_WORDS,
  ...PANEL_WORDS,
  ...MARKET_WORDS,
};

export type Words = typeof WORDS;

export const HOOK_ERROR = "A hook of the game threw.";
export const STILL_PLAYING = "The game keeps the older login.";

/** Case matters: "Inventory: " starts a refused join, and "colyseus-inventory: " all that the plugin logs. */
const EXPECTED = [
  HOOK_ERROR,
  STILL_PLAYING,
  "The store is down",
  "No answer came",
  "Inventory: ",
  "seat reservation expired",
  "taken this room's world",
  "cannot be opened",
  "could not be saved",
  // A full chest has no place for what an expired bag held.
  "stays as it is for now. It was refused with no_space",
  "disposing",
  "reconnection",
];

/** Whether the injected faults make a server say this. Anything else in its log fails the run. */
export function isExpected(parts) {
  const line = parts.join(" ");
  return EXPECTED.some((words) => line.includes(words));
}

import { randomInt } from "node:crypto";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** 15 million values. Every item's id starts with its room's name, so each more costs bytes on the wire. */
const RANDOM_DIGITS = 4;

/** The database's counter makes a name unique. The random end keeps it so when a restored backup sets that back. */
export function roomName(counter: number): string {
  const random = Array.from({ length: RANDOM_DIGITS }, () => DIGITS[randomInt(DIGITS.length)]);
  return counter.toString(36) + random.join("");
}

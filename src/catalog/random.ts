import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";

export type Seed = string | number;

/** Returns a number from 0 up to, and not including, 1. */
export type Random = () => number;

/**
 * The same numbers for the same seed on every machine. They are hashes of the seed and a counter, so rolls that a
 * player has seen say nothing about other rolls.
 */
export function seededRandom(...seed: readonly Seed[]): Random {
  const key = JSON.stringify(seed.map(String));
  let block = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  let offset = 0;
  let counter = 0;
  return () => {
    if (offset === block.byteLength) {
      const digest = sha256(utf8ToBytes(`${key}${counter++}`));
      block = new DataView(digest.buffer, digest.byteOffset, digest.byteLength);
      offset = 0;
    }
    const bits = (block.getUint32(offset) >>> 11) * 2 ** 32 + block.getUint32(offset + 4);
    offset += 8;
    return bits / 2 ** 53;
  };
}

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { assertInvariants } from "colyseus-inventory/testing";

const READS = ["item", "items", "itemsIn", "itemAt", "count", "weight", "containers", "inventoryOf"];

const isSame = (a, b) =>
  a === b || (Array.isArray(a) && a.length === b.length && a.every((row, index) => row === b[index]));

/**
 * `assertInvariants`, quick enough for every step. Its verdict follows from the answers to its reads alone, so they are
 * all asked again, and it runs only if one differs. That trusts no event or counter of the engine's.
 */
export class Placement {
  #reads;
  /** By inventory id, the reads of its last check. */
  #asked = new Map();

  constructor(reads) {
    this.#reads = reads;
  }

  check(ids) {
    const holds = ({ read, first, second, answer }) => {
      const now = this.#reads[read](first, second);
      return isSame(now, answer) || isDeepStrictEqual(now, answer);
    };
    const last = this.#asked;
    this.#asked = new Map(ids.map((id) => [id, last.get(id)?.every(holds) ? last.get(id) : this.#checkAfresh(id)]));
  }

  #checkAfresh(id) {
    const asked = [];
    const noting = (read) => (first, second) => {
      const answer = this.#reads[read](first, second);
      asked.push({ read, first, second, answer });
      return answer;
    };
    const reads = Object.fromEntries(READS.map((read) => [read, noting(read)]));
    assertInvariants({ ...reads, catalog: this.#reads.catalog }, [id]);
    for (const sword of reads.items(id).filter(({ kind }) => kind === "sword")) {
      const length = (sword.state.folded ? 1 : 3) + reads.items(sword.id).length;
      assert.equal(this.#reads.catalog.sizeOf(sword).h, length, "a sword's size does not follow from its parts");
    }
    return asked;
  }
}

import type { Container } from "../containers/container.ts";
import type { Traits } from "../traits.ts";

/** What a search has found full, by the index of each container that it can reach. It holds only while nothing leaves them. */
export class Findings {
  /** By kind, size and weight: the first container that may still take such an item. */
  readonly #starts = new Map<string, number>();
  /** By outline: for each container that has no space for it, a later one to try instead. */
  readonly #skips = new Map<string, Map<number, number>>();
  readonly #progress = new Map<Container, Map<string, number>>();

  startFor(traits: Traits): number {
    return this.#starts.get(bulkOf(traits)) ?? 0;
  }

  noteStart(traits: Traits, index: number): void {
    this.#starts.set(bulkOf(traits), index);
  }

  /** The first container from an index on that is not known to be full. It shortens the way for the next time. */
  skipFull({ outline }: Traits, start: number): number {
    const skips = this.#skips.get(outline);
    let end = start;
    for (let next = skips?.get(end); next !== undefined; next = skips?.get(end)) end = next;
    if (end > start) skips?.set(start, end);
    return end;
  }

  noteFull({ outline }: Traits, index: number): void {
    const skips = this.#skips.get(outline) ?? new Map<number, number>();
    this.#skips.set(outline, skips.set(index, index + 1));
  }

  /** A container's own notes, for `firstFit`. */
  progressIn(container: Container): Map<string, number> {
    const progress = this.#progress.get(container) ?? new Map<string, number>();
    this.#progress.set(container, progress);
    return progress;
  }
}

function bulkOf({ outline, unitWeight, definition }: Traits): string {
  return `${outline} ${unitWeight} ${definition.kind}`;
}

import type { Container } from "../containers/container.ts";
import type { Traits } from "../traits.ts";

/** What a search has found full, by the index of each container that it can reach. It holds only while nothing leaves them. */
export class SearchCache {
  /** By kind, size and weight: the first container that may still take such an item. */
  readonly #starts = new Map<string, number>();
  /** By shape key: for each container that has no space for it, a later one to try instead. */
  readonly #skips = new Map<string, Map<number, number>>();
  readonly #progress = new Map<Container, Map<string, number>>();

  startFor(traits: Traits): number {
    return this.#starts.get(fitKey(traits)) ?? 0;
  }

  noteStart(traits: Traits, index: number): void {
    this.#starts.set(fitKey(traits), index);
  }

  /** The first container from an index on that is not known to be full. It compresses the path for the next call. */
  skipFull({ shapeKey }: Traits, start: number): number {
    const skips = this.#skips.get(shapeKey);
    let end = start;
    for (let next = skips?.get(end); next !== undefined; next = skips?.get(end)) end = next;
    if (end > start) skips?.set(start, end);
    return end;
  }

  noteFull({ shapeKey }: Traits, index: number): void {
    const skips = this.#skips.get(shapeKey) ?? new Map<number, number>();
    this.#skips.set(shapeKey, skips.set(index, index + 1));
  }

  /** Where earlier calls of `firstFit` in a container ended. */
  progressIn(container: Container): Map<string, number> {
    const progress = this.#progress.get(container) ?? new Map<string, number>();
    this.#progress.set(container, progress);
    return progress;
  }
}

function fitKey({ shapeKey, unitWeight, definition }: Traits): string {
  return `${shapeKey} ${unitWeight} ${definition.kind}`;
}

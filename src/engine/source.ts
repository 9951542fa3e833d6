import type { Random, Seed } from "../catalog/random.ts";

/** Where ids and randomness come from. Trees that exchange items share one, so that no id is issued twice. */
export interface Source {
  readonly prefix: string;
  issued: number;
  /** Set if ids that other sources issued can arrive at any time, as they do from a store. */
  readonly meetsOthers?: boolean;
  /** Seeds the rolls of a verb that is given no seed. */
  readonly seed: Seed;
  random(...seed: Seed[]): Random;
}

export function issueId(source: Source): string {
  return idOf(source, source.issued++);
}

/** Whether an id could belong to something that is not here now. The one just issued cannot. */
export function mayBeElsewhere(source: Source, id: string): boolean {
  const { meetsOthers = false, issued } = source;
  return meetsOthers && /^[A-Za-z0-9]+\.[a-z0-9]+$/.test(id) && id !== idOf(source, issued - 1);
}

function idOf({ prefix }: Source, count: number): string {
  return `${prefix}.${count.toString(36)}`;
}

import { isRecord } from "../json.ts";
import type { Path } from "./problems.ts";

/** A reward as its author wrote it, where, and the reward whose contents it is part of. It may have any fault. */
export interface WrittenReward {
  readonly reward: Readonly<Record<string, unknown>>;
  readonly path: Path;
  readonly holder?: WrittenReward["reward"];
}

/** Every reward of a table or a spawner, at any depth, or item of a recipe, template or shop. So is a spawner with a kind. */
export function writtenRewards(raw: unknown): WrittenReward[] {
  const found: WrittenReward[] = [];
  const visit = (reward: unknown, path: Path, holder?: WrittenReward["reward"]): void => {
    if (!isRecord(reward)) return;
    found.push({ reward, path, holder });
    for (const [index, each] of listAt(reward, "contents")) visit(each, [...path, "contents", index], reward);
  };
  if (isRecord(raw) && raw.kind !== undefined) visit(raw, []);
  for (const field of ["guaranteed", "entries", "outputs", "startingItems", "sells"]) {
    for (const [index, reward] of listAt(raw, field)) visit(reward, [field, index]);
  }
  for (const [p, pool] of listAt(raw, "pools")) {
    for (const [index, reward] of listAt(pool, "entries")) visit(reward, ["pools", p, "entries", index]);
  }
  return found;
}

function listAt(owner: unknown, field: string): Iterable<[number, unknown]> {
  return isRecord(owner) && Array.isArray(owner[field]) ? owner[field].entries() : [];
}

import { isRecord } from "../json.ts";
import type { Path } from "./problems.ts";

/** A gift as its author wrote it, where, and the gift whose contents it is part of. It may have any fault. */
export interface WrittenGift {
  readonly gift: Readonly<Record<string, unknown>>;
  readonly path: Path;
  readonly holder?: WrittenGift["gift"];
}

/** Every gift in a table or a spawner, at any depth, or output of a recipe. A spawner with a fixed kind is a gift itself. */
export function writtenGifts(raw: unknown): WrittenGift[] {
  const found: WrittenGift[] = [];
  const visit = (gift: unknown, path: Path, holder?: WrittenGift["gift"]): void => {
    if (!isRecord(gift)) return;
    found.push({ gift, path, holder });
    for (const [index, each] of listAt(gift, "contents")) visit(each, [...path, "contents", index], gift);
  };
  if (isRecord(raw) && raw.kind !== undefined) visit(raw, []);
  for (const field of ["guaranteed", "entries", "outputs"]) {
    for (const [index, gift] of listAt(raw, field)) visit(gift, [field, index]);
  }
  for (const [p, pool] of listAt(raw, "pools")) {
    for (const [index, gift] of listAt(pool, "entries")) visit(gift, ["pools", p, "entries", index]);
  }
  return found;
}

function listAt(owner: unknown, field: string): Iterable<[number, unknown]> {
  return isRecord(owner) && Array.isArray(owner[field]) ? owner[field].entries() : [];
}

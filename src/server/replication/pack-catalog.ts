import { createHash } from "node:crypto";
import type { Catalog } from "../../catalog/catalog.ts";
import { writePublicCatalog } from "../../catalog/public-catalog.ts";

export interface PackedCatalog {
  readonly text: string;
  readonly hash: string;
}

const packed = new WeakMap<Catalog, PackedCatalog>();

/** The clients' part of a catalog. It is made once, however many rooms share the catalog. */
export function packCatalog(catalog: Catalog): PackedCatalog {
  let known = packed.get(catalog);
  if (!known) {
    const text = writePublicCatalog(catalog);
    known = { text, hash: createHash("sha256").update(text).digest("base64url").slice(0, 22) };
    packed.set(catalog, known);
  }
  return known;
}

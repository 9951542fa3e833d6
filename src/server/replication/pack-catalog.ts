import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Catalog } from "../../catalog/catalog.ts";
import { writePublicCatalog } from "../../catalog/public-catalog.ts";

export interface PackedCatalog {
  readonly text: string;
  readonly hash: string;
  gzip(): Promise<Uint8Array>;
}

const packed = new WeakMap<Catalog, PackedCatalog>();

/** The clients' part of a catalog. It is made once, however many rooms share the catalog. */
export function packCatalog(catalog: Catalog): PackedCatalog {
  let known = packed.get(catalog);
  if (!known) {
    const text = writePublicCatalog(catalog);
    const hash = createHash("sha256").update(text).digest("base64url").slice(0, 22);
    let compressed: Promise<Uint8Array> | undefined;
    known = { text, hash, gzip: () => (compressed ??= promisify(gzip)(text)) };
    packed.set(catalog, known);
  }
  return known;
}

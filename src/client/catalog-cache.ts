import type { Catalog } from "../catalog/catalog.ts";
import type { Fragment } from "../catalog/fragment.ts";
import { readPublicCatalog } from "../catalog/public-catalog.ts";
import { GZIP } from "../protocol/messages.ts";

/** Keeps catalogs' text between joins. It may lose any of them, or throw: the catalog is then fetched. */
export interface CatalogCache {
  get(hash: string): string | undefined | null | Promise<string | undefined | null>;
  set(hash: string, text: string): unknown;
}

interface Storage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

const STORAGE_KEY = "colyseus-inventory:catalog";

function browserStorage(): Storage | undefined {
  return (globalThis as { window?: { localStorage?: Storage } }).window?.localStorage;
}

/** A hash names its text, so connections can share this without affecting each other. */
let latest = "";

/** The latest catalog, in memory and in a browser's `localStorage`. Keeping one bounds what it takes there. */
export const defaultCatalogCache: CatalogCache = {
  get(hash) {
    const line = latest.startsWith(`${hash} `) ? latest : browserStorage()?.getItem(STORAGE_KEY);
    return line?.startsWith(`${hash} `) ? line.slice(hash.length + 1) : undefined;
  },
  set(hash, text) {
    latest = `${hash} ${text}`;
    browserStorage()?.setItem(STORAGE_KEY, latest);
  },
};

/** Asks the room for its catalog, in a form or else as text. */
type FetchCatalog = <T>(form?: typeof GZIP) => Promise<T>;

async function fetchText(fetchCatalog: FetchCatalog): Promise<string> {
  // React Native and some game engines cannot decompress.
  if (typeof DecompressionStream !== "function" || typeof Response !== "function") return fetchCatalog();
  const { body } = new Response(await fetchCatalog<Uint8Array<ArrayBuffer>>(GZIP));
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).text();
}

export async function obtainCatalog(
  hash: string,
  fetchCatalog: FetchCatalog,
  cache: CatalogCache,
  fragments: readonly Fragment[] | undefined,
): Promise<Catalog> {
  try {
    const cached = await cache.get(hash);
    if (cached) return readPublicCatalog(cached, fragments);
  } catch {
    // A cache that is blocked or damaged is a miss.
  }
  const text = await fetchText(fetchCatalog);
  try {
    await cache.set(hash, text);
  } catch {
    // A full cache costs one more fetch next time.
  }
  return readPublicCatalog(text, fragments);
}

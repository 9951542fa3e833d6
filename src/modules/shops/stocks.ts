import { MARKER } from "../../catalog/built-in-templates.ts";
import { DONE, type Outcome } from "../../engine/outcome.ts";
import type { Host, SharedWatch } from "../../server/host/module.ts";

/** How long a stock stays in the room unused, so that opening and closing a shop does not load it each time. */
const LINGER_MS = 10_000;
const RETRY_MS = 1000;

interface Stock {
  readonly loaded: Promise<Outcome<void>>;
  watch?: SharedWatch;
  usedAt: number;
  failedAt?: number;
}

/** Each shop with a `stock` counts its sales on a shared inventory. The room has those of the shops that are open in it. */
export class Stocks {
  readonly #host: Host;
  readonly #limited: ReadonlySet<string>;
  readonly #byShop = new Map<string, Stock>();

  constructor(host: Host) {
    this.#host = host;
    const limited = host.reads.catalog.shops.filter(({ sells }) => sells.some(({ stock }) => stock !== undefined));
    this.#limited = new Set(limited.map(({ id }) => id));
    host.on("tick", (now) => {
      for (const [shopId, { watch, usedAt, failedAt }] of this.#byShop) {
        const isStale = watch && (now > usedAt + LINGER_MS || !this.inventoryOf(shopId));
        if (!isStale && now < (failedAt ?? Infinity) + RETRY_MS) continue;
        watch?.release();
        this.#byShop.delete(shopId);
      }
    });
  }

  /** Undefined until it is loaded. */
  inventoryOf(shopId: string): string | undefined {
    return this.#host.reads.inventoryOf(this.#byShop.get(shopId)?.watch?.id ?? "")?.id;
  }

  isReady(shopId: string): boolean {
    return !this.#limited.has(shopId) || this.inventoryOf(shopId) !== undefined;
  }

  /** Call it for as long as the stock is needed. */
  load(shopId: string): Promise<Outcome<void>> {
    if (!this.#limited.has(shopId)) return Promise.resolve(DONE);
    const stock: Stock = this.#byShop.get(shopId) ?? {
      usedAt: 0,
      loaded: this.#host.shared.watch({ name: `$shops/${shopId}`, template: MARKER }).then((outcome) => {
        Object.assign(stock, outcome.ok ? { watch: outcome.value, usedAt: Date.now() } : { failedAt: Date.now() });
        return outcome.ok ? DONE : outcome;
      }),
    };
    stock.usedAt = Date.now();
    this.#byShop.set(shopId, stock);
    return stock.loaded;
  }
}

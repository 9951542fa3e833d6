import type { ItemNode } from "../nodes.ts";
import type { Refusal } from "../outcome.ts";
import { watchLoads } from "../placement/rules.ts";
import type { PartialPlace, Place } from "../records.ts";

/** An item as it was before its contents changed. */
export interface PendingRefit {
  readonly count: number;
  /** Refuses if the weight around it has since grown past a limit. */
  readonly checkLoads: (() => Refusal | undefined) | undefined;
}

type ById = ReadonlyMap<string, PendingRefit>;

/** The items whose contents have changed since their fragments last saw them. */
export class PendingRefits {
  /** False until the tree has had such an item, so that other games pay nothing. */
  used = false;
  readonly items = new Map<string, PendingRefit>();
  /** For such items that the open transaction made: where each was put, and the wider place that it was asked for. */
  readonly made = new Map<string, { readonly at: Place; readonly to: PartialPlace }>();

  note({ record, traits, count, home }: ItemNode): void {
    if (this.items.has(record.id)) return;
    const checkLoads = home && traits.totalWeight !== undefined ? watchLoads([home]) : undefined;
    this.items.set(record.id, { count, checkLoads });
  }

  snapshot(): ById | undefined {
    return this.items.size > 0 ? new Map(this.items) : undefined;
  }

  restore(snapshot: ById | undefined): void {
    if (!this.used) return;
    this.items.clear();
    for (const [id, pending] of snapshot ?? []) this.items.set(id, pending);
  }

  endTransaction(): void {
    if (this.made.size > 0) this.made.clear();
  }
}

import { addRows, likeKey, rowsToMerge, toHistoryRow } from "./merge-history.ts";
import { ERASED_OWNER, type HistoryQuery, type HistoryRow, type StoreSave } from "./store.ts";

/** Older history is dropped, so that a long run does not fill the heap. */
const MAX_ROWS = 100_000;
const OWNERS = ["from", "to", "by"] as const;

type Row = { -readonly [Field in keyof HistoryRow]: HistoryRow[Field] };

/** The history of a `memoryStore`. */
export class MemoryHistory {
  /** In the order of writing. */
  readonly #rows = new Set<Row>();
  readonly #byItem = new Map<string, Set<Row>>();
  /** How often each owner is named, so that erasing any other key reads no row. */
  readonly #mentions = new Map<string, number>();

  write(save: StoreSave): void {
    const { merge } = save;
    const recent = (item: string): Row[] =>
      merge ? [...(this.#byItem.get(item) ?? [])].filter(({ at }) => at >= merge.since) : [];
    const pooled = merge?.pooled.flatMap(({ item }) => recent(item)) ?? [];
    for (const row of pooled) this.#delete(row);
    for (const row of merge ? rowsToMerge(save, pooled) : save.history) {
      const like = this.#byItem.has(row.item) && recent(row.item).find((stored) => likeKey(stored) === likeKey(row));
      if (like) this.#delete(like);
      const added = like ? addRows(like, row) : { ...row };
      this.#rows.add(added);
      this.#byItem.set(row.item, (this.#byItem.get(row.item) ?? new Set<Row>()).add(added));
      this.#count(added, 1);
    }
    if (this.#rows.size <= MAX_ROWS * 1.1) return;
    for (const row of [...this.#rows].slice(0, -MAX_ROWS)) this.#delete(row);
  }

  read({ by, value, limit, offset }: HistoryQuery): HistoryRow[] {
    return [...this.#rows]
      .filter((row) => (by === "item" ? row.item === value : row.from === value || row.to === value))
      .sort((a, b) => b.at - a.at || b.sequence - a.sequence)
      .slice(offset, offset + limit)
      .map(toHistoryRow);
  }

  prune(before: number, limit: number): number {
    const old = [...this.#rows].filter(({ at }) => at < before).slice(0, limit);
    for (const row of old) this.#delete(row);
    return old.length;
  }

  erase(key: string): void {
    if (key === ERASED_OWNER || !this.#mentions.has(key)) return;
    for (const row of this.#rows) {
      if ((row.from ?? key) === key && (row.to ?? key) === key) this.#delete(row);
      else for (const field of OWNERS) if (row[field] === key) row[field] = ERASED_OWNER;
    }
    this.#mentions.delete(key);
  }

  #delete(row: Row): void {
    this.#rows.delete(row);
    const ofItem = this.#byItem.get(row.item);
    if (ofItem?.delete(row) && ofItem.size === 0) this.#byItem.delete(row.item);
    this.#count(row, -1);
  }

  #count(row: Row, change: 1 | -1): void {
    for (const field of OWNERS) {
      const owner = row[field];
      if (typeof owner !== "string") continue;
      const count = (this.#mentions.get(owner) ?? 0) + change;
      if (count > 0) this.#mentions.set(owner, count);
      else this.#mentions.delete(owner);
    }
  }
}

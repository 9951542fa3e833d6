import type { ItemRow } from "../stores/store.ts";

/** The JSON of a grant's row. */
export interface GrantData {
  readonly format: number;
  readonly reason: string;
  readonly items: readonly Pick<ItemRow, "kind" | "version" | "quantity" | "state">[];
}

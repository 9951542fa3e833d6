import type { Json } from "../json.ts";
import type { Condition } from "./selectors.ts";

export type Count =
  | number
  | { readonly min: number; readonly max: number }
  | readonly { readonly value: number; readonly weight: number }[];

/** Both ends are included. */
export interface SteppedRange {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

/** By field of an item's state, a range or a weighted list that its value is drawn from. */
export type StateRolls = Readonly<
  Record<string, SteppedRange | readonly { readonly value: Json; readonly weight: number }[]>
>;

/** What a game tells a roll. `luck` is from 0 up; the other fields are its own, for conditions. */
export type LootContext = { readonly luck?: number } & {
  readonly [field: string]: string | number | boolean | undefined;
};

/** A condition on a roll's context. */
export type LootCondition = Condition;

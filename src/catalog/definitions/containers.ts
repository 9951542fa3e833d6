import type { SlotName } from "../names.ts";

interface ContainerRules {
  readonly name: string;
  /** Kinds and families of kinds. Empty accepts all. */
  readonly accepts: readonly string[];
  readonly excludes: readonly string[];
  /** False if the engine uses this container only when a place names it. */
  readonly auto: boolean;
  /** True if what lies in it is part of its holder, as a scope is of a rifle. It is then never `auto`. */
  readonly attachment?: boolean;
  /** True if other players see what lies directly in it. */
  readonly public: boolean;
  /** In grams; null is unlimited. */
  readonly maxWeight: number | null;
  /** The most units that may lie directly in it. */
  readonly maxUnits?: number;
  /** `sort` leaves it alone. A slot list is also filled at its end, and spent from there. */
  readonly ordered?: boolean;
  /** Nothing that is done for a player takes an item out of it. */
  readonly fixed?: boolean;
  /** It takes what it accepts before other containers do. */
  readonly preferred?: boolean;
  /** By name, how fast things such as spoilage go in it, at any depth. */
  readonly rates?: Readonly<Record<string, number>>;
  readonly texture?: string;
}

export interface GridDefinition extends ContainerRules {
  readonly type: "grid";
  readonly w: number;
  readonly h: number;
  /** Rows in which "." is a cell that the grid lacks. */
  readonly mask?: readonly string[];
}

export interface SlotListDefinition extends ContainerRules {
  readonly type: "slots";
  readonly slots: number | "unlimited";
}

export interface EquipmentDefinition extends ContainerRules {
  readonly type: "equipment";
  readonly slots: readonly SlotName[];
}

export type ContainerDefinition = GridDefinition | SlotListDefinition | EquipmentDefinition;

// What the server, engine and client entry points all export. Nothing here imports zod.
export {
  canEquipToSlot,
  containerAcceptsItem,
  getEffectiveSize,
  isConsumable,
  isContainer,
  isExaminable,
  isFoldable,
  isStackable,
} from "../catalog/capabilities.ts";
export type { Catalog, ItemLike } from "../catalog/catalog.ts";
export type * from "../catalog/definitions.ts";
export { addBonuses, type Derived } from "../catalog/derive.ts";
export { DEFAULT_EQUIPMENT_SLOTS } from "../catalog/formats/containers.ts";
export type { References } from "../catalog/formats/references.ts";
export { selectorFormat } from "../catalog/formats/selector.ts";
export type { TextFormat } from "../catalog/formats/values.ts";
export {
  type ContainedItem,
  type ContentsHooks,
  type CreateContext,
  defineFragment,
  type Fragment,
  type ItemLocation,
  type NestedItem,
  type StateOf,
  settingsOf,
  type Transfer,
  type Zod,
} from "../catalog/fragment.ts";
export { builtInFragments } from "../catalog/fragments/built-in.ts";
export type { Json, JsonFields, JsonInput, JsonObject } from "../catalog/json.ts";
export { LIMITS } from "../catalog/limits.ts";
export type * from "../catalog/names.ts";
export type { Random } from "../catalog/random.ts";
export { matches } from "../catalog/selector.ts";
export { footprint } from "../catalog/shape.ts";
export type { DueContext, UpdateContext } from "../catalog/time-hooks.ts";
export { type Countdown, countdownsOf } from "../catalog/time-left.ts";
export type { WithReason } from "../engine/arguments.ts";
export type { Change, InventoryChanged, ItemAdded, ItemChanged, ItemMoved, ItemRemoved } from "../engine/changes.ts";
export type { MissingIngredient, RecipeCheck } from "../engine/crafting/plan.ts";
export type { ChangeEvents } from "../engine/events.ts";
export { isFixed } from "../engine/fixed.ts";
export { type Outcome, REFUSAL_CODES, type Refusal, type RefusalCode, type RefusalDetails } from "../engine/outcome.ts";
export type { InventoryReads as Reads } from "../engine/reads.ts";
export type {
  Cell,
  ContainerPlace,
  Inventory,
  Item,
  PartialPlace,
  Place,
  Rotation,
  SlotCount,
  TargetPlace,
} from "../engine/records.ts";
export type { Synchronous, Transaction, TransactionSteps } from "../engine/transaction.ts";
export type { AddOptions } from "../engine/verbs/add.ts";
export type { CraftOptions } from "../engine/verbs/craft.ts";
export type { CreateInventoryOptions } from "../engine/verbs/create-inventory.ts";
export type { EquipOptions } from "../engine/verbs/equip.ts";
export type { MoveOptions } from "../engine/verbs/move.ts";
export type { RemoveOptions } from "../engine/verbs/remove.ts";
export type { SendOptions } from "../engine/verbs/send.ts";
export type { StatePatch } from "../engine/verbs/set-state.ts";
export type { SpendOptions } from "../engine/verbs/spend.ts";
export type { SplitOptions } from "../engine/verbs/split.ts";
export type { TransformOptions } from "../engine/verbs/transform.ts";

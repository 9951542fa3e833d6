import { assignQuickSlot } from "./assign-quick-slot.ts";
import { cancel } from "./cancel.ts";
import { close } from "./close.ts";
import { discard } from "./discard.ts";
import { equip } from "./equip.ts";
import { fold } from "./fold.ts";
import { move } from "./move.ts";
import { moveAll } from "./move-all.ts";
import { sort } from "./sort.ts";
import { split } from "./split.ts";
import { swap } from "./swap.ts";
import { wield } from "./wield.ts";

/** The verbs that every room has, whatever its modules. */
export const CORE_VERBS = [
  assignQuickSlot,
  cancel,
  close,
  discard,
  equip,
  fold,
  move,
  moveAll,
  sort,
  split,
  swap,
  wield,
] as const;

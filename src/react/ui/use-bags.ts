import { useStore } from "../hooks/store.ts";
import { useUi } from "./context.ts";

export interface Bags {
  /** Those that have a window, the front one last. */
  readonly ids: readonly string[];
  readonly open: (itemId: string) => void;
  readonly close: (itemId: string) => void;
}

export function useBags(): Bags {
  const ui = useUi();
  return { ids: useStore(ui.bags, (ids) => ids), open: ui.openBag, close: ui.closeBag };
}

import { createContext, useContext } from "react";
import type { InventoryUi } from "../../ui/inventory-ui.ts";
import type { Words } from "../../ui/words.ts";
import { useStore } from "../hooks/store.ts";
import type { PageUi } from "./page-ui.ts";
import type { PageSettings } from "./settings.ts";

export const UiContext = createContext<PageUi | undefined>(undefined);

export function useUi(): PageUi {
  const ui = useContext(UiContext);
  if (!ui) throw new Error("An inventory component needs an <InventoryProvider> above it.");
  return ui;
}

/** The provider's own `InventoryUi`: for names and facts, and for surfaces that the game draws on its canvas. */
export function useInventoryUi(): InventoryUi {
  return useUi().forGame;
}

/** Select the narrowest value, such as an icon's URL and not `iconOf`: a game may pass new props on every frame. */
export function useSetting<Part>(read: (settings: PageSettings) => Part): Part {
  return useStore(useUi().settings, read);
}

/** `read` runs again when the props change, so it also suits `ui.nameOf` and `ui.titleOf`, which `translate` affects. */
export function useText(read: (words: Words) => string): string {
  return useSetting(({ words }) => read(words));
}

export function useWords(): Words {
  return useSetting(({ words }) => words);
}

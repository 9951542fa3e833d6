import { createContext, useContext } from "react";
import type { Drag } from "../drag/drag.ts";
import { useStore } from "../hooks/store.ts";
import type { Settings } from "./settings.ts";
import type { Ui } from "./ui.ts";
import type { Words } from "./words.ts";

export interface UiContextValue {
  readonly ui: Ui;
  readonly drag: Drag;
}

export const UiContext = createContext<UiContextValue | undefined>(undefined);

export function useUiContext(): UiContextValue {
  const context = useContext(UiContext);
  if (!context) throw new Error("An inventory component needs an <InventoryProvider> above it.");
  return context;
}

export function useUi(): Ui {
  return useUiContext().ui;
}

/** Select the narrowest value, such as an icon's URL and not `iconOf`: a game may pass new props on every frame. */
export function useSetting<Part>(read: (settings: Settings) => Part): Part {
  return useStore(useUi().settings, read);
}

export function useText(read: (words: Words) => string): string {
  return useSetting(({ words }) => read(words));
}

export function useWords(): Words {
  return useSetting(({ words }) => words);
}

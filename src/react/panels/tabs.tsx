import type { ReactNode } from "react";
import type { Words } from "../../ui/words.ts";
import { useWords } from "../ui/context.ts";

type Label = { [Key in keyof Words]: Words[Key] extends string ? Key : never }[keyof Words];

interface TabsProps<Tab extends Label> {
  /** Each is the key of its label in the words. */
  readonly tabs: readonly Tab[];
  readonly selected: Tab;
  readonly onSelect: (tab: Tab) => void;
}

export function Tabs<Tab extends Label>({ tabs, selected, onSelect }: TabsProps<Tab>): ReactNode {
  const labels: Readonly<Record<Label, string>> = useWords();
  return tabs.map((tab) => (
    <button
      key={tab}
      type="button"
      className="inventory-button"
      aria-pressed={tab === selected}
      onClick={() => onSelect(tab)}
    >
      {labels[tab]}
    </button>
  ));
}

import { pages, stepsOf, textOf } from "./pages.ts";

export const guide = pages.find(({ path }) => path === "docs/getting-started.md");

/** The text of each file that a reader has at the end. */
export const finishedGame = () =>
  Object.fromEntries([...stepsOf(guide).at(-1)].map(([name, lines]) => [name, textOf(lines)]));

/** What its client prints the first time. */
export const firstOutput = textOf(guide.blocks.find(({ language }) => language === "text").lines);

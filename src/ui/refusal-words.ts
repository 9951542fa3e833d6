/** For refusals that have details. A `holder` is the name of a bag, a chest or a container, and undefined for the player. */
export const DETAIL_WORDS = {
  overWeight: (holder: string | undefined, limit: string): string =>
    `Too heavy: ${holder === undefined ? "you can carry" : `${holder} holds`} at most ${limit}`,
  overUnits: (holder: string | undefined, limit: number): string => `${holder ?? "It"} holds at most ${limit}`,
  noRoomFor: (name: string, holder: string | undefined): string =>
    `No room for ${name} in ${holder ?? "your inventory"}`,
  inTheWay: (name: string): string => `${name} is in the way`,
  /** `name` is that of the item that it was about, if any. */
  notDone: (name: string | undefined): string =>
    `The connection was lost, so that was not done${name ? `: ${name}` : ""}`,
  perhapsNotDone: (name: string | undefined): string =>
    `The connection was lost, so that may not have been done${name ? `: ${name}` : ""}`,
};

/** A refusal's details in words, and which of the words those are. */
export interface Detailed {
  readonly word: keyof typeof DETAIL_WORDS;
  readonly text: string;
}

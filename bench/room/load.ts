// What the server's process and the players' process agree on.
export const ITEMS = 200;
export const GRID = { w: 20, h: 15 };

/** As the client sends it: `seq`, `ack`, the verb and its fields. */
export type Move = [number, number, "move", { readonly item: string }];

/** Each player asks at a steady rate, or else keeps so many requests under way. */
export type Pace = { readonly perSecond: number } | { readonly underWay: number };

export type Order =
  | { readonly type: "join" | "watch"; readonly url: string; readonly roomId: string; readonly players: number }
  | { readonly type: "play"; readonly pace: Pace; readonly ms: number };

/** The milliseconds from each request to its outcome. */
export type Answer = readonly number[];

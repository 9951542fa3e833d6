export interface SavingOptions {
  /** How long a room that holds an inventory may stay silent before another takes it by force. Default: 3,000. */
  readonly takeoverMs?: number;
  /** How long to wait for the store. A save is then sent again, and a join is refused. Default: 10,000. */
  readonly timeoutMs?: number;
  /** How long an older login's `onLeave` may keep its inventory from a newer one. Default: 5,000. */
  readonly leaveMs?: number;
  /** Unsaved transactions past which verbs are refused with `store_unavailable`. Default: 10,000. */
  readonly maxBacklog?: number;
  /** How often the process looks for grants whose ping its rooms missed. Default: 10,000. */
  readonly grantPollMs?: number;
  /** History older than this is deleted; `Infinity` keeps it. Default: 90. */
  readonly historyDays?: number;
  /** Kinds or families that history leaves out, such as `["ammo"]`. Default: none. */
  readonly historyExcludes?: readonly string[];
}

/** What a saver tells of its work. */
export interface SaveCounters {
  saveEnded(saved: boolean, ms: number): void;
  saveRetried(): void;
}

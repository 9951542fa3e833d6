import type { Outcome } from "../engine/outcome.ts";
import type { Tree } from "../engine/tree.ts";
import type { HoldRow } from "../stores/store.ts";
import type { Denial } from "./handover.ts";
import type { Lease } from "./lease.ts";
import type { Layout } from "./restore.ts";

export interface LeaseRequest extends Layout {
  readonly key: string;
  readonly saved: boolean;
  /** True for a player's inventories, which go to the newer login. A chest or a world is refused to others. */
  readonly yields: boolean;
  /** Rooms queue for it, each is asked only through `onAsked`, and it leaves a copy in memory. Default: false. */
  readonly shared?: boolean;
  /** For a parcel that is to be erased, or an escrow: its holder must let go, and not refuse. Default: false. */
  readonly insists?: boolean;
  /** Takes it from this row, asking nobody, or is refused if the row has changed. Default: the holder is asked. */
  readonly from?: HoldRow;
  /** To history its items do not exist. Default: false. */
  readonly unrecorded?: boolean;
  /** False takes the key and reads nothing. Default: true. */
  readonly load?: boolean;
  /** False once nobody waits for the taking, which must then not unseat a newer login. Default: true. */
  isWanted?(): boolean;
  /** How much longer than usual to wait for a holder that is answering. Default: 0. */
  readonly patienceMs?: number;
  /** How much longer the game may still need it. Whoever asks for it waits so much longer. Default: 0. */
  busyMs?(): number;
  /** Another room asks for it. One that yields may deny that, or else release it in its own time. Default: at once. */
  onAsked?(): Denial | undefined;
  /** Another room insists on it, so release it. Default: it is only ever held for a moment. */
  onInsisted?(): void;
  /** The holder has denied this request. Resolves with whether to ask again. Default: false. */
  onDenied?(denial: Denial): Promise<boolean>;
  /** The lease has gone to someone else. */
  onTaken(): void;
}

/** A lease from the request for it until it has left the room. */
export interface LeaseEntry {
  readonly lease: Lease;
  readonly request: LeaseRequest;
  /** Never rejects. */
  loaded: Promise<Outcome<Lease>>;
  /** Whether its release has begun, and when that has ended. */
  releasing: boolean;
  readonly released: { readonly promise: Promise<void>; resolve(): void };
  /** What it is bringing into the room, while that takes several slices. */
  arriving?: Tree;
  /** Set when it begins to leave the room's memory. */
  unloaded?: Promise<void>;
}

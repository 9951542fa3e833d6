import { quote } from "../../catalog/json.ts";
import type { ArrivedParcel, Holdings, WaitingParcel } from "../../server/inspection/holdings.ts";
import { dim, type Span, stacks, time } from "../output/text.ts";

/** Of a note, a parcel's items and an edit's steps. */
const MAX_LENGTH = 100;

function routeOf({ direction, to, from, escrow }: WaitingParcel): string {
  if (escrow !== undefined) return `held by ${escrow}`;
  if (direction === "incoming" && from !== undefined) return `from ${from}`;
  return direction === "outgoing" ? `to ${to}` : direction;
}

/** The rows of each list of an owner's mail, by its heading. */
export function mailRows(
  holdings: Holdings,
  arrived: readonly ArrivedParcel[],
  all: boolean,
): Record<string, Span[][]> {
  const cut = (text: string): string => (all || text.length <= MAX_LENGTH ? text : `${text.slice(0, MAX_LENGTH)}…`);
  const label = ({ sender, note }: ArrivedParcel | WaitingParcel): Span[] => [
    sender === undefined ? "" : `signed ${JSON.stringify(sender)}`,
    note === undefined ? "" : cut(JSON.stringify(note)),
  ];
  const inName = (name?: string): string => (name === undefined ? "" : `in ${quote(name)}`);
  return {
    "Parcels in the inbox": arrived.map((parcel) => [
      ...[dim(time(parcel.sentAt)), parcel.returned ? "returned" : "", cut(stacks(parcel.items))],
      ...label(parcel),
    ]),
    "Parcels under way": holdings.parcels.map((parcel) => [
      ...[dim(time(parcel.sentAt)), routeOf(parcel), cut(stacks(parcel.items))],
      ...label(parcel),
      parcel.notBefore ? `not before ${time(parcel.notBefore)}` : "",
      parcel.returnAt ? `returns ${time(parcel.returnAt)}` : "",
      dim(parcel.id),
    ]),
    "Grants that wait": holdings.grants.map(({ at, items, name, reason = "", key }) => [
      ...[dim(time(at)), stacks(items), inName(name), reason, dim(key)],
    ]),
    "Edits that wait": holdings.edits.map(({ at, steps, name, reason = "", key }) => [
      ...[dim(time(at)), cut(JSON.stringify(steps)), inName(name), reason, dim(key)],
    ]),
  };
}

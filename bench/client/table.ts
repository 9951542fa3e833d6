import { round, type Table, time } from "../report.ts";
import type { PatchTime } from "./session.ts";

/** Both times are in microseconds. */
export function beside(work: string, ours: number, baseline: string, theirs: number): Table[number] {
  return { Work: work, Ours: time(ours), Beside: `${baseline}: ${time(theirs)}`, Ratio: `${round(ours / theirs)}×` };
}

export function besideSdk(work: string, { all, sdk }: PatchTime): Table[number] {
  return beside(work, all, "the SDK's decoding alone", sdk);
}

export const counted = (count: number): string => count.toLocaleString("en");

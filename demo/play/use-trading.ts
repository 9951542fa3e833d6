import { useTrade } from "colyseus-inventory/react";
import { useEffect } from "react";
import { toast } from "./toasts.ts";

/** Tells how each trade ended, and returns whether one is open. */
export function useTrading(): boolean {
  const { status } = useTrade();
  useEffect(() => {
    if (status === "done") toast("The trade is done.");
    if (status === "cancelled") toast("The trade is off.", "bad");
  }, [status]);
  return status === "open";
}

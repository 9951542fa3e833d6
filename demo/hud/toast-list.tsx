import type { ReactNode } from "react";
import { useToasts } from "../play/toasts.ts";

export function ToastList(): ReactNode {
  return (
    <div className="toasts" role="log">
      {useToasts().map(({ id, text, tone }) => (
        <p key={id} data-tone={tone}>
          {text}
        </p>
      ))}
    </div>
  );
}

import type { ReactNode } from "react";
import type { Refusal } from "../../engine/outcome.ts";
import { useStore } from "../hooks/store.ts";
import { useSetting, useUi } from "../ui/context.ts";
import { useComponent } from "../ui/replaceable.ts";
import { Floating } from "./floating.tsx";

export interface NoticeProps {
  readonly refusal: Refusal;
  /** The words for its code. */
  readonly text: string;
}

export function Notice({ refusal, text }: NoticeProps): ReactNode {
  return (
    <Floating className="inventory-notice" data-code={refusal.code} aria-hidden="true">
      {text}
    </Floating>
  );
}

export function NoticeLayer(): ReactNode {
  const ui = useUi();
  const Piece = useComponent("Notice", Notice);
  const notice = useStore(ui.notice, (value) => value);
  return notice && <Piece {...notice} />;
}

/** An ARIA live region, for screen readers. */
export function LiveRegion(): ReactNode {
  const ui = useUi();
  return (
    <>
      <div hidden id={`${ui.id}-instructions`}>
        {useSetting(({ words, keys }) => words.instructions(keys.rotate ?? undefined))}
      </div>
      <div className="inventory-spoken" aria-live="assertive" aria-atomic="true">
        {useStore(ui.announcement, (text) => text)}
      </div>
    </>
  );
}

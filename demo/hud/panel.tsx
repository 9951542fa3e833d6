import type { ReactNode } from "react";

interface PanelProps {
  readonly title: string;
  readonly onClose: () => void;
  /** Buttons for the title bar. */
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, onClose, tools, children }: PanelProps): ReactNode {
  return (
    <section className="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
        <button type="button" className="button close" aria-label={`Close ${title}`} onClick={onClose}>
          ×
        </button>
      </header>
      <div className="panel-body">{children}</div>
    </section>
  );
}

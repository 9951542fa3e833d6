import type { ReactNode } from "react";

const CONTROLS = [
  ["WASD", "or click to walk"],
  ["E", "open, pick up"],
  ["R", "rotate while dragging"],
  ["Shift", "click to move at once"],
  ["Right-click", "use, split, drop"],
  ["Double-click", "open a bag"],
] as const;

export function Help(): ReactNode {
  return (
    <aside className="help" aria-label="Controls">
      {CONTROLS.map(([key, meaning]) => (
        <p key={key}>
          <kbd>{key}</kbd> {meaning}
        </p>
      ))}
      <p>
        <a href="/" target="_blank" rel="noopener">
          Add a second player
        </a>{" "}
        and click them to trade
      </p>
    </aside>
  );
}

export function Credit(): ReactNode {
  return (
    <small className="credit">
      Icons by Lorc, Delapouite and others at <a href="https://game-icons.net">game-icons.net</a>,{" "}
      <a href="https://creativecommons.org/licenses/by/3.0/">CC BY 3.0</a>, recoloured
    </small>
  );
}

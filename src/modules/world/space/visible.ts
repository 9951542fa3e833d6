const NOTHING: ReadonlySet<string> = new Set();

/** The keys that one player sees, and which of them have come or gone since replication last asked. */
export class Visible {
  readonly keys = new Set<string>();
  #toggled: Set<string> | undefined;

  set(key: string, visible: boolean): void {
    if (this.keys.has(key) === visible) return;
    this.keys[visible ? "add" : "delete"](key);
    this.#toggled ??= new Set();
    if (!this.#toggled.delete(key)) this.#toggled.add(key);
  }

  takeToggled(): ReadonlySet<string> {
    const toggled = this.#toggled ?? NOTHING;
    this.#toggled = undefined;
    return toggled;
  }
}

const NOTHING: ReadonlySet<string> = new Set();

/** The keys that one player sees, and which of them have come or gone since replication last asked. */
export class Visible {
  readonly keys = new Set<string>();
  #toggled: Set<string> | undefined;

  /** Returns whether that is a change. */
  set(key: string, visible: boolean): boolean {
    if (this.keys.has(key) === visible) return false;
    this.keys[visible ? "add" : "delete"](key);
    this.#toggled ??= new Set();
    if (!this.#toggled.delete(key)) this.#toggled.add(key);
    return true;
  }

  takeToggled(): ReadonlySet<string> {
    const toggled = this.#toggled ?? NOTHING;
    this.#toggled = undefined;
    return toggled;
  }
}

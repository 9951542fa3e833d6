/** Compares as UTF-8 does, and so the databases. JavaScript's own order differs above U+FFFF. */
export function byBytes(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

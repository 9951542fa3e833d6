/**
 * The list with one more value: itself, or a new one in place of an empty one. A first `push` makes room for 17 values,
 * which is wasted on the lists of most transactions, as they have one.
 */
export function appended<T>(list: T[], value: T): T[] {
  if (list.length === 0) return [value];
  list.push(value);
  return list;
}

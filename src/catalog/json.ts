export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

export type JsonObject = { readonly [field: string]: Json };

/** An object of an interface type, which has no index signature. The symbols rule out lists, dates, maps and functions. */
type InterfaceValue = object & {
  readonly [Symbol.iterator]?: never;
  readonly [Symbol.toPrimitive]?: never;
  readonly [Symbol.toStringTag]?: never;
  readonly [Symbol.hasInstance]?: never;
};

/** JSON as an argument. Unlike `Json`, it takes a value of an interface type. */
export type JsonInput = null | boolean | number | string | readonly JsonInput[] | JsonFields;

export type JsonFields = { readonly [field: string]: JsonInput | undefined } | InterfaceValue;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function deepFreeze<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.freeze(value);
    for (const child of Array.isArray(value) ? value : Object.values(value)) deepFreeze(child);
  }
  return value;
}

/** Quotes a value for a message, cut short so that a huge input makes no huge message. */
export function quote(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 130 ? `${value.slice(0, 127)}...` : value);
  if (Array.isArray(value)) return "a list";
  if (typeof value === "function") return "a function";
  return isRecord(value) ? "an object" : String(value);
}

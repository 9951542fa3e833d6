// JavaScript drops an argument that a method does not take, so `cancel({ all: true })` would seem to have worked.
import { quote } from "../catalog/json.ts";
import { type Refusal, refusal } from "./outcome.ts";

type Method = (this: unknown, ...args: unknown[]) => unknown;

interface Rules<Self> {
  /** What a method returns for the refusal. Default: it throws a `TypeError`. */
  answer?(refused: Refusal, method: keyof Self, self: Self): unknown;
  /** For the methods that have a default or a rest parameter, which a function's `length` does not count. */
  readonly lengths?: { readonly [Name in keyof Self]?: number };
}

export function throwRefusal({ message }: Refusal): never {
  throw new TypeError(message);
}

/** An `answer` for a class whose methods are async, except for some reads. */
export function resolveExcept(...reads: readonly string[]): (refused: Refusal, method: PropertyKey) => unknown {
  return (refused, method) => (reads.includes(method as string) ? throwRefusal(refused) : Promise.resolve(refused));
}

/** As in `ids.map(plugin.item)`. */
function isArrayCallback([value, index, list]: readonly unknown[]): boolean {
  return Array.isArray(list) && list[index as number] === value;
}

/** Makes each of a class's own methods refuse an argument beyond its last parameter. */
export function refuseSurplusArguments<Self extends object>(
  { prototype }: { readonly prototype: Self },
  { answer = throwRefusal, lengths }: Rules<NoInfer<Self>> = {},
): void {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value !== "function" || name === "constructor") continue;
    const [method, length]: [Method, number] = [value, lengths?.[name as keyof Self] ?? value.length];
    const guarded = function (this: Self, ...args: unknown[]): unknown {
      const surplus = args.length > length ? args.slice(length).find((each) => each !== undefined) : undefined;
      if (surplus === undefined || isArrayCallback(args)) return method.apply(this, args);
      const message = `${name} takes ${length === 1 ? "1 argument" : `${length} arguments`}, and was also given ${quote(surplus)}.`;
      return answer(refusal("bad_request", message), name as keyof Self, this);
    };
    Reflect.set(prototype, name, Object.defineProperty(guarded, "name", { value: name }));
  }
}

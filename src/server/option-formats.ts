import { z } from "zod";

export const isFunction = (value: unknown): boolean => typeof value === "function";
export const is = (test: (value: unknown) => boolean, message: string): z.ZodType => z.unknown().refine(test, message);
export const positive = is((value) => typeof value === "number" && value > 0, "must be a number above 0.");
export const milliseconds = z
  .number()
  .min(1)
  .max(2 ** 30);

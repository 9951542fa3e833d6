import type { z } from "zod";
import { quote } from "../json.ts";
import { didYouMean } from "../suggest.ts";
import type { Path, Report } from "./problems.ts";

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text in double quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list in [ ]",
  object: "an object in { }",
  record: "an object in { }",
};

/** Phrases zod's issues as the rest of a sentence that starts with the path. */
function word(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type": {
      const fields = issue.expected === "object" ? fieldsOf(issue) : [];
      const such = fields.length > 0 ? `, with fields such as ${fields.slice(0, 4).map(quote).join(", ")}` : "";
      const expected = `${TYPE_NAMES[issue.expected] ?? issue.expected}${such}`;
      if (issue.input === undefined) return `is missing. Add it, as ${expected}.`;
      return `is ${quote(issue.input)}. It must be ${expected}.`;
    }
    case "too_small":
      if (issue.origin === "string" || issue.origin === "array") {
        return issue.minimum === 1 ? "is empty. Fill it in." : `needs a length of at least ${issue.minimum}.`;
      }
      return `is ${quote(issue.input)}. It must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
    case "invalid_union":
      return "is not one of the things that can stand here. Correct it.";
    case "too_big":
      if (issue.origin === "string" || issue.origin === "array") return `is too long. The limit is ${issue.maximum}.`;
      return `is ${quote(issue.input)}. It must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}.`;
    case "invalid_value":
      return `is ${quote(issue.input)}. It must be ${issue.values.map(quote).join(" or ")}.`;
    case "unrecognized_keys":
      // A finished issue no longer has its format, so the known fields travel in the message.
      return fieldsOf(issue).join(", ");
    default:
      return undefined;
  }
}

function fieldsOf({ inst }: z.core.$ZodRawIssue): string[] {
  return Object.keys((inst as z.ZodObject | undefined)?.shape ?? {});
}

function reportIssue(issue: z.core.$ZodIssue, base: Path, report: Report, next?: z.core.$ZodIssue): void {
  const path = [...base, ...(issue.path as Path)];
  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(", ").filter((field) => field !== "Invalid input");
    const choices = known.length > 0 ? ` Remove it, or use one of: ${known.join(", ")}.` : " Remove it.";
    for (const key of issue.keys) report([...path, key], `is not a known field.${didYouMean(key, known) || choices}`);
    return;
  }
  // A huge number breaks the bounds of all whole numbers as well as its field's own, which is the one to quote.
  if (
    issue.code === "too_big" &&
    issue.origin === "int" &&
    next?.code === issue.code &&
    `${next.path}` === `${issue.path}`
  )
    return;
  const inner = issue.code === "invalid_key" ? issue.issues : issue.code === "invalid_union" && meantBranch(issue);
  if (!inner) report(path, issue.message);
  else for (const [index, each] of inner.entries()) reportIssue(each, path, report, inner[index + 1]);
}

/** The branch of a union whose outer type the author used: its issues are the useful ones. */
function meantBranch({ errors }: z.core.$ZodIssueInvalidUnion): z.core.$ZodIssue[] | undefined {
  const wrongType = ({ code, path }: z.core.$ZodIssue): boolean =>
    path.length === 0 && (code === "invalid_type" || code === "invalid_value");
  return errors.find((issues) => !issues.some(wrongType));
}

/** Returns the parsed value, or reports all that is wrong with it. `ignore` gets each issue with its `input`. */
export function parseFormat<T>(
  format: z.ZodType<T>,
  value: unknown,
  report: Report,
  ignore?: (issue: z.core.$ZodIssue) => boolean,
): T | undefined {
  const result = format.safeParse(value, { error: word, reportInput: ignore !== undefined });
  if (result.success) return result.data;
  const issues = result.error.issues.filter((issue) => !ignore?.(issue));
  for (const [index, issue] of issues.entries()) reportIssue(issue, [], report, issues[index + 1]);
  return undefined;
}

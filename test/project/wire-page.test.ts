import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as classes from "colyseus-inventory/schema";
import { BUILT_IN_VERBS } from "../../src/modules/built-in-verbs.ts";
import { formatOf } from "../../src/server/requests/parse.ts";
import { runningFields } from "../support/codegen.ts";

const page = readFileSync("docs/wire.md", "utf8");
const messages = readFileSync("src/protocol/messages.ts", "utf8");

const namesIn = (cell) => [...cell.matchAll(/`(.+?)`/g)].map(([, name]) => name);

/** The cells of the rows under a heading that start with a name. */
function rowsUnder(heading) {
  const section = page.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`)) ?? "";
  return (section.match(/^\| `.*/gm) ?? []).map((row) => row.split("|").slice(1, -1));
}

describe("the wire's page", () => {
  it("lists each schema class's fields in order, with their types", () => {
    const running = Object.entries(runningFields(classes)).map(([className, fields]) => [
      className,
      fields.map(([, name, type, child]) => [name, type === "ref" ? child : child ? `${type} of ${child}` : type]),
    ]);
    const listed = (className) =>
      rowsUnder(className).flatMap(([names, type, meaning]) => {
        const like = meaning.match(/As in (\w+Schema)/)?.[1];
        return namesIn(names).map((name) => [name, like ? new Map(listed(like)).get(name) : type.trim()]);
      });
    const headings = page.match(/(?<=^### )\w+(Schema|State)$/gm);
    assert.deepEqual(Object.fromEntries(headings.map((name) => [name, listed(name)])), Object.fromEntries(running));
  });

  it("lists each verb with its fields", () => {
    const declared = BUILT_IN_VERBS.map((verb) => [
      verb.name,
      Object.entries(formatOf(verb).shape).map(([field, format]) =>
        format.safeParse(undefined).success ? `${field}?` : field,
      ),
    ]);
    const listed = rowsUnder("Requests").map(([verb, fields]) => [namesIn(verb)[0], namesIn(fields)]);
    assert.ok(declared.length > 20);
    assert.deepEqual(Object.fromEntries(listed), Object.fromEntries(declared));
  });

  it("lists each message, and each field of the welcome", () => {
    const firstNames = (heading) => rowsUnder(heading).flatMap(([names]) => namesIn(names));
    assert.deepEqual(firstNames("Messages"), messages.match(/inventory:\w+/g));
    const [welcome] = messages.match(/interface Welcome \{.*?\}/s);
    assert.deepEqual(firstNames("The welcome").sort(), welcome.match(/(?<=readonly )\w+/g).sort());
  });
});

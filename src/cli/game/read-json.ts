import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { parseSource } from "../../catalog/loading/parse-source.ts";
import { type Context, refused, wrongUsage } from "../command.ts";
import { messageOf } from "../output/output.ts";
import { waiting } from "./writing.ts";

/** Bags in bags take two levels each, and then comes an item's state. */
const MAX_DEPTH = 128;
/** By byte order mark. Windows PowerShell's ">" writes the first. */
const ENCODINGS: Readonly<Record<string, string>> = { fffe: "utf-16le", feff: "utf-16be" };

/** Reads a file, or for "-" standard input. As in definitions, it may have comments and trailing commas. */
export async function readJson(file: string, context: Context): Promise<unknown> {
  const name = file === "-" ? "Standard input" : file;
  const reading = file === "-" ? waiting(context, "standard input", buffer(process.stdin)) : readFile(file);
  const bytes = await reading.catch((error) => {
    throw wrongUsage(`${name} cannot be read: ${messageOf(error)}`);
  });
  const text = decode(bytes);
  if (text === undefined || text.includes("\0"))
    throw refused("unreadable", `${name} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  if (text.trim() === "") throw refused("unreadable", `${name} is empty.`);
  const { data, unreadable: [problem] = [] } = parseSource(name, text, MAX_DEPTH);
  if (problem) throw refused("unreadable", `${name}:${problem.line}: ${problem.message}`);
  return data;
}

function decode(bytes: Buffer): string | undefined {
  try {
    return new TextDecoder(ENCODINGS[bytes.toString("hex", 0, 2)] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

// Writes the JSON Schema that gives editors completion in definition files.
import { writeFile } from "node:fs/promises";
import { definitionsJsonSchema } from "colyseus-inventory";

const file = new URL("../../definitions/schema.json", import.meta.url);
await writeFile(file, `${JSON.stringify(definitionsJsonSchema(), null, 2)}\n`);

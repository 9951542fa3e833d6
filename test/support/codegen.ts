import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { promisify } from "node:util";

/** The schema classes among a module's exports, each with its fields as `[index, name, type, child type]`. */
export function runningFields(exports) {
  const nameOf = (type) => type.name ?? type;
  const describe = (type) => {
    if (typeof type === "string") return [type, undefined];
    return typeof type === "function" ? ["ref", type.name] : [Object.keys(type)[0], nameOf(Object.values(type)[0])];
  };
  return Object.fromEntries(
    Object.entries(exports)
      .filter(([, value]) => value[Symbol.metadata])
      .map(([className, { [Symbol.metadata]: metadata }]) => {
        const fields = [];
        for (let index = 0; metadata[index]; index++) {
          fields.push([index, metadata[index].name, ...describe(metadata[index].type)]);
        }
        return [className, fields];
      }),
  );
}

const FIELD_READERS = {
  csharp: (code) =>
    [...code.matchAll(/Type\((\d+), "(\w+)"(?:, typeof\(.*?(\w+)>?\))?(?:, "(\w+)")?\)\]\s+public \S+ @?(\w+) =/g)].map(
      ([, index, type, childClass, childPrimitive, name]) => [Number(index), name, type, childPrimitive ?? childClass],
    ),
  gdscript: (code) =>
    [...code.matchAll(/Field\.new\("(\w+)", ([^,)]+)(?:, ([^)]+))?\)/g)].map(([, name, ...types], index) => [
      index,
      name,
      ...types.map((type) => type?.replace(/^Colyseus\.Schema\.(\w+)$/, (_, constant) => constant.toLowerCase())),
    ]),
};

/** Runs a project's own schema-codegen, and compares what it writes with the classes that `exports` has. */
export async function assertGenerates(language, { cwd, files, output }, exports) {
  const program = "node_modules/@colyseus/schema/bin/schema-codegen";
  await promisify(execFile)(process.execPath, [program, ...files, `--${language}`, "--output", output], { cwd });
  const generated = readdirSync(output).map((file) => [
    parse(file).name,
    FIELD_READERS[language](readFileSync(join(output, file), "utf8")),
  ]);
  assert.ok(generated.length > 0);
  assert.deepEqual(Object.fromEntries(generated), runningFields(exports));
}

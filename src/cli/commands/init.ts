import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type AddCommand, refused } from "../command.ts";
import { configIn } from "../game/config.ts";
import { bold, dim, indent, styled, table } from "../output/text.ts";
import { starterCode } from "../starter/code.ts";
import { starterDefinitions } from "../starter/definitions.ts";

const PACKAGES = ["colyseus-inventory", "colyseus", "@colyseus/schema", "@colyseus/sdk"];
const SCHEMA = "node_modules/colyseus-inventory/definitions/schema.json";

/** The nearest such path, in a folder or above it. */
function findUp(folder: string, path: string): string | undefined {
  if (existsSync(join(folder, path))) return join(folder, path);
  return dirname(folder) === folder ? undefined : findUp(dirname(folder), path);
}

function plan(root: string): { files: Record<string, string>; extension: string } {
  const manifest = findUp(root, "package.json");
  // In a CommonJS project, only .mts is a module.
  const extension = !manifest || /"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8")) ? "ts" : "mts";
  const schema = findUp(root, SCHEMA) ?? join(manifest ? dirname(manifest) : root, SCHEMA);
  const files = {
    ...(!manifest && { "package.json": '{\n  "private": true,\n  "type": "module"\n}\n' }),
    ...starterDefinitions(relative(join(root, "definitions"), schema).replaceAll("\\", "/")),
    ...starterCode(extension),
  };
  return { files, extension };
}

/** The starter's files work only together, so other definitions and another config are in the way too. */
function inTheWay(root: string, paths: readonly string[]): string[] {
  const [definitions, config] = [join(root, "definitions"), configIn(root)];
  const hasDefinitions = existsSync(definitions) && readdirSync(definitions).some((name) => !name.startsWith("."));
  const existing = paths.filter((path) => lstatSync(join(root, path), { throwIfNoEntry: false }));
  return [...new Set([...(hasDefinitions ? ["definitions"] : []), ...(config ? [basename(config)] : []), ...existing])];
}

const forShell = (text: string): string =>
  /^[\w./][\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export const addInit: AddCommand = (program, context) => {
  program
    .command("init")
    .description("write starter definitions, a config, and a room with its server and a client")
    .argument("[folder]", "where to write them", ".")
    .action((folder: string) => {
      const root = resolve(folder);
      const { files, extension } = plan(root);
      const existing = inTheWay(root, Object.keys(files));
      if (existing.length > 0) {
        throw refused(
          "exists",
          `Nothing was written, as ${root} already has ${existing.join(", ")}. Name another folder.`,
        );
      }
      mkdirSync(join(root, "definitions"), { recursive: true });
      for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text, { flag: "wx" });

      const missing = PACKAGES.filter((name) => !findUp(root, join("node_modules", name)));
      const steps = [
        ...(root === resolve() ? [] : [[`cd ${forShell(folder)}`, ""]]),
        ...(missing.length > 0 ? [[`npm install ${missing.join(" ")}`, ""]] : []),
        [`node inventory-server.${extension}`, "# saves players in inventory.db"],
        [`node inventory-client.${extension}`, "# in a second terminal: loots a crate"],
        ["npx colyseus-inventory odds supplies", "# what the crate can hold"],
        ["npx colyseus-inventory check", "# after you edit definitions/"],
      ] as [command: string, remark: string][];
      const written = Object.keys(files).map((path) => join(folder, path));
      context.finish({
        ok: true,
        json: { files: written, next: steps.map(([command]) => command) },
        lines: () => [
          ...written.map((path) => [styled("green", "Wrote "), path]),
          "",
          bold("Next:"),
          ...indent(table(steps.map(([command, remark]) => [command, dim(remark)]))),
        ],
      });
    });
};

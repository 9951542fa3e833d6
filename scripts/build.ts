// Writes dist/.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { DOM_ENTRY } from "./bundle-dom.ts";

/** Files that only pass on a small library, and ship with it inside. Each says why. */
const INLINED_LIBRARIES: BuildOptions = {
  entryPoints: ["src/catalog/edit-distance.ts", "src/catalog/loading/jsonc.ts"],
  outbase: ".",
  outdir: "dist",
  bundle: true,
  format: "esm",
  mainFields: ["module"],
};

/** Their licences ask for this of whoever bundles them. */
function licensesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notice = (folder: string): string => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  };
  return [...folders].sort().map(notice).join("\n\n");
}

/** A game's bundler would not bring the worker's file along, so its code is put where it is started. */
async function inlineSqliteWorker(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: ["src/stores/sqlite/worker.ts"],
    bundle: true,
    platform: "node",
    format: "cjs",
    write: false,
  });
  writeFileSync(
    "dist/src/stores/sqlite/start-worker.js",
    `import { Worker } from "node:worker_threads";
const CODE = ${JSON.stringify(outputFiles[0]?.text)};
export const startWorker = (options) => new Worker(CODE, { ...options, eval: true });
`,
  );
}

rmSync("dist", { recursive: true, force: true });
execSync("tsc -p tsconfig.build.json", { stdio: "inherit" });
await build({ entryPoints: ["src/react/styles.css"], bundle: true, outfile: "dist/src/react/styles.css" });
await inlineSqliteWorker();

const bundles = await Promise.all([INLINED_LIBRARIES, DOM_ENTRY].map((entry) => build({ ...entry, metafile: true })));
const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licensesOf(inputs));
for (const file of readdirSync("dist/src/dom")) if (file.endsWith(".js")) rmSync(`dist/src/dom/${file}`);

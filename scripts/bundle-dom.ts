import { dirname, join, posix, relative, sep } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";

const ROOT = join(import.meta.dirname, "..");

/** Gives `x.css?inline` as its text, as Vite does. */
const inlineStyles: Plugin = {
  name: "inline-styles",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path, suffix }) => {
      if (suffix !== "?inline") return undefined;
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0]?.text, loader: "text" };
    });
  },
};

/** Bundles the React components on Preact. */
export const ON_PREACT = {
  absWorkingDir: ROOT,
  bundle: true,
  format: "esm",
  target: "es2023",
  jsx: "automatic",
  alias: { react: "preact/compat", "react-dom": "preact/compat" },
  define: { "process.env.NODE_ENV": '"production"' },
  plugins: [inlineStyles],
} satisfies BuildOptions;

const OUTFILE = "dist/src/entries/dom.js";

/** Leaves all but the components to the package's other files, so that a game has one engine, with one set of caches. */
const shareTheRest: Plugin = {
  name: "share-the-rest",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir, kind }) => {
      const file = relative(ROOT, join(resolveDir, path)).replaceAll(sep, "/");
      if (kind === "entry-point" || /^src\/(react|dom)\//.test(file)) return undefined;
      const built = posix.join("dist", file).replace(/\.ts$/, ".js");
      return { path: posix.relative(dirname(OUTFILE), built), external: true, sideEffects: false };
    });
  },
};

/** What the package ships as `colyseus-inventory/dom`. */
export const DOM_ENTRY = {
  ...ON_PREACT,
  entryPoints: ["./src/entries/dom.ts"],
  outfile: OUTFILE,
  minify: true,
  banner: { js: "/*! Includes Preact: see THIRD-PARTY-LICENSES.txt in dist. */" },
  plugins: [...ON_PREACT.plugins, shareTheRest],
} satisfies BuildOptions;

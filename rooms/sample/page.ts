import type { RequestListener } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Catalog } from "colyseus-inventory";
import { build, defaultClientConditions } from "vite";
import { iconsPlugin } from "./icons.ts";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Builds a page of demo/ in memory, and returns what serves it. */
async function buildFolder(catalog: Catalog, base: string): Promise<RequestListener> {
  const built = await build({
    root: fileURLToPath(new URL(`../../demo${base}`, import.meta.url)),
    base,
    configFile: false,
    logLevel: "error",
    plugins: [iconsPlugin(catalog)],
    resolve: { conditions: ["colyseus-inventory-source", ...defaultClientConditions] },
    build: { write: false, reportCompressedSize: false },
  });
  const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  return (request, response) => {
    const name = request.url?.split("?")[0]?.slice(base.length) || "index.html";
    const file = files.find(({ fileName }) => fileName === name);
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": CONTENT_TYPES[extname(name)] ?? "application/octet-stream" });
    return response.end(file.type === "chunk" ? file.code : file.source);
  };
}

/** Serves the sample game, and under /phaser the small page in Phaser, which is built when it is first asked for. */
export async function buildPage(catalog: Catalog): Promise<RequestListener> {
  const main = await buildFolder(catalog, "/");
  let phaser: Promise<RequestListener> | undefined;
  return async (request, response) => {
    if (!/^\/phaser\b/.test(request.url ?? "")) return main(request, response);
    phaser ??= buildFolder(catalog, "/phaser/");
    return (await phaser)(request, response);
  };
}

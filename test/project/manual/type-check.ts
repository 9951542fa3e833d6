import { resolve } from "node:path";
import ts from "typescript";
import { GIVEN_CODE } from "./given.ts";
import { stepsOf, textOf } from "./pages.ts";

/** Those of a strict game, which may use decorators and React. */
const { options } = ts.convertCompilerOptionsFromJson(
  {
    strict: true,
    target: "es2023",
    module: "nodenext",
    moduleDetection: "force",
    lib: ["es2024", "dom"],
    types: ["node"],
    jsx: "react-jsx",
    experimentalDecorators: true,
    verbatimModuleSyntax: true,
    allowImportingTsExtensions: true,
    customConditions: ["colyseus-inventory-source"],
    // A stylesheet has no types. The test checks that such imports are entry points.
    noUncheckedSideEffectImports: false,
    noEmit: true,
  },
  ".",
);

function inContext({ at, note, lines }) {
  if (note === undefined) return lines;
  const given = GIVEN_CODE[note.replace("given: ", "")];
  if (!given) throw new Error(`${at}: "${note}" names nothing in test/project/manual/given.ts.`);
  const hidden = (code) => code.split("\n").map((text) => ({ text, at }));
  const { imports = [], body = [] } = Object.groupBy(lines, ({ text }) => (/^import /.test(text) ? "imports" : "body"));
  return [...imports, ...hidden(`${given}\nasync function excerpt(this: Self) {`), ...body, ...hidden("}")];
}

/** Lines by path. No such file is written. The paths are inside the package, so that they can import it by name. */
function modulesOf(page) {
  const path = (name) => resolve(".manual", page.path, name).replaceAll("\\", "/");
  const excerpts = page.blocks
    .filter(({ language, file }) => /^tsx?$/.test(language) && !file)
    .map((block) => [path(`${block.fence}.${block.language}`), inContext(block)]);
  const steps = stepsOf(page).flatMap((files, step) =>
    [...files].map(([name, lines]) => [path(`${step}/${name}`), lines]),
  );
  return [...excerpts, ...steps.filter(([name]) => /\.tsx?$/.test(name))];
}

/** A wrong name on an `any` is no error, so reaching into one or calling one is. */
function* usesOfAny(checker, node) {
  const reachesIn =
    ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node) || ts.isCallExpression(node);
  const isKeyword =
    reachesIn && [ts.SyntaxKind.ImportKeyword, ts.SyntaxKind.SuperKeyword].includes(node.expression.kind);
  if (reachesIn && !isKeyword && checker.getTypeAtLocation(node.expression) === checker.getAnyType()) {
    yield { start: node.getStart(), messageText: `${node.expression.getText()} is any, so nothing checks this.` };
  }
  for (const child of node.getChildren()) yield* usesOfAny(checker, child);
}

/** Checks all the pages' TypeScript as one program. Each error starts with its page and line. */
export function typeErrors(pages) {
  const modules = new Map(pages.flatMap(modulesOf));
  const host = ts.createCompilerHost(options);
  const { fileExists, readFile, directoryExists } = host;
  Object.assign(host, {
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    fileExists: (path) => modules.has(path) || fileExists(path),
    readFile: (path) => (modules.has(path) ? textOf(modules.get(path)) : readFile(path)),
    directoryExists: (path) => path.includes("/.manual") || directoryExists(path),
  });
  const program = ts.createProgram([...modules.keys()], options, host);
  const message = ({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n");
  const errors = [...modules].flatMap(([path, lines]) => {
    const file = program.getSourceFile(path);
    return [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
      ...usesOfAny(program.getTypeChecker(), file),
    ].map((error) => `${lines[file.getLineAndCharacterOfPosition(error.start).line].at}: ${message(error)}`);
  });
  return [...new Set([...program.getOptionsDiagnostics().map(message), ...errors])];
}

import { resolve } from "node:path";
import ts from "typescript";

const { options } = ts.convertCompilerOptionsFromJson(
  {
    strict: true,
    target: "es2023",
    module: "nodenext",
    lib: ["es2024"],
    types: [],
    jsx: "react-jsx",
    allowImportingTsExtensions: true,
    customConditions: ["colyseus-inventory-source"],
    noEmit: true,
  },
  ".",
);

const parsed = new Map();

/**
 * Checks some modules, by name, as one program, and returns each one's errors. No file is written. The paths are inside
 * the package, so that they can import it by name. The package's own files are parsed once for all calls.
 */
export function compile(modules) {
  const pathOf = (name) => resolve(".types", name).replaceAll("\\", "/");
  const texts = new Map(Object.entries(modules).map(([name, text]) => [pathOf(name), text]));
  const host = ts.createCompilerHost(options);
  const { fileExists, readFile, directoryExists, getSourceFile } = host;
  Object.assign(host, {
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    fileExists: (path) => texts.has(path) || fileExists(path),
    readFile: (path) => texts.get(path) ?? readFile(path),
    directoryExists: (path) => path.endsWith("/.types") || directoryExists(path),
    getSourceFile(path, ...rest) {
      if (texts.has(path) || !parsed.has(path)) parsed.set(path, getSourceFile(path, ...rest));
      return parsed.get(path);
    },
  });
  const program = ts.createProgram([...texts.keys()], options, host);
  const errorsOf = (file) =>
    [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(({ messageText }) =>
      ts.flattenDiagnosticMessageText(messageText, "\n"),
    );
  return new Map(Object.keys(modules).map((name) => [name, errorsOf(program.getSourceFile(pathOf(name)))]));
}

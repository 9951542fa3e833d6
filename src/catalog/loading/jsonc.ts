// The build bundles this file: what Node loads of jsonc-parser has `require` calls that a game's bundler cannot follow.
export {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";

// The build bundles this file, so that a client has no dependencies.
export { distance } from "fastest-levenshtein";

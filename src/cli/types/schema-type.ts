// A JSON Schema, as zod writes one, in TypeScript. What it cannot express becomes `Json`: the engine still checks it.
import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

/** A string literal. JSON leaves the two Unicode line breaks as they are, and TypeScript would count them as lines. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[\u2028\u2029]/g, (each) => `\\u${each.charCodeAt(0).toString(16)}`);
}

function union(types: readonly string[]): string {
  return [...new Set(types)].join(" | ") || "never";
}

export function typeOf(schema: Schema | boolean | undefined): string {
  if (typeof schema !== "object") return schema === false ? "never" : "Json";
  if (schema.const !== undefined) return literal(schema.const);
  if (schema.enum) return union(schema.enum.map(literal));
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return union(choices.map(typeOf));
  if (Array.isArray(schema.type)) return union(schema.type.map((type) => typeOf({ ...schema, type })));
  switch (schema.type) {
    case "integer":
      return "number";
    case "string":
    case "number":
    case "boolean":
    case "null":
      return schema.type;
    case "array":
      return listType(schema);
    case "object":
      return objectType(schema);
    default:
      return "Json";
  }
}

function listType({ prefixItems, items, minItems }: Schema): string {
  const rest = `(${Array.isArray(items) ? "Json" : typeOf(items)})[]`;
  if (!prefixItems) return `readonly ${rest}`;
  const first = prefixItems.map((each, index) =>
    index < (minItems ?? Infinity) ? typeOf(each) : `(${typeOf(each)})?`,
  );
  return `readonly [${[...first, ...(items ? [`...${rest}`] : [])].join(", ")}]`;
}

function objectType({ properties = {}, required = [], additionalProperties }: Schema): string {
  const fields = Object.entries(properties).map(
    ([name, field]) => `readonly ${literal(name)}${required.includes(name) ? "" : "?"}: ${typeOf(field)}`,
  );
  if (fields.length === 0) return `{ readonly [key: string]: ${typeOf(additionalProperties)} }`;
  // Loose fields would have to have the type of the listed ones too.
  return additionalProperties ? "Json" : `{ ${fields.join("; ")} }`;
}

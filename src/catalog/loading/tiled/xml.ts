// Tiled's XML files, turned into what its JSON export would hold. Only what spawners need is kept.
import { parseXml, XmlElement } from "@rgrove/parse-xml";

type Fields = Record<string, unknown>;

const NUMBERS = new Set("id gid firstgid x y width height rotation offsetx offsety tilewidth tileheight".split(" "));

/** For a map, a tileset or an object template. Throws if the text is not XML. */
export function fromTiledXml(text: string): Fields {
  return convert(parseXml(text).root as XmlElement);
}

function childrenOf({ children }: XmlElement, ...names: string[]): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement && names.includes(child.name)) as XmlElement[];
}

function convert(element: XmlElement): Fields {
  const fields: Fields = Object.fromEntries(
    Object.entries(element.attributes).map(([name, value]) => [name, NUMBERS.has(name) ? Number(value) : value]),
  );
  const list = (...names: string[]): Fields[] => childrenOf(element, ...names).map(convert);
  fields.properties = propertiesOf(element);
  switch (element.name) {
    case "map":
    case "group":
      return { ...fields, layers: list("objectgroup", "group"), tilesets: list("tileset") };
    case "objectgroup":
      return { ...fields, objects: list("object") };
    case "tileset":
      return { ...fields, tiles: list("tile"), tileoffset: list("tileoffset")[0] };
    case "tile":
      return { ...fields, imagewidth: list("image")[0]?.width, imageheight: list("image")[0]?.height };
    case "template":
      return { tileset: list("tileset")[0], object: list("object")[0] };
    case "object":
      return { ...fields, ...shapeOf(element) };
    default:
      return fields;
  }
}

function shapeOf(object: XmlElement): Fields {
  const [shape] = childrenOf(object, "ellipse", "capsule", "point", "polygon", "polyline", "text");
  const points = shape?.attributes.points?.split(" ").map((pair) => pair.split(",").map(Number));
  return shape ? { [shape.name]: points?.map(([x, y]) => ({ x, y })) ?? true } : {};
}

function propertiesOf(owner: XmlElement): (Fields & { name: string })[] {
  return childrenOf(owner, "properties")
    .flatMap((each) => childrenOf(each, "property"))
    .map((property) => ({ name: property.attributes.name ?? "", ...typedValueOf(property) }));
}

function typedValueOf(element: XmlElement): { type: string; value: unknown } {
  // Text of several lines is the element's content.
  const { type = "string", value = element.text } = element.attributes;
  if (type === "list") return { type, value: childrenOf(element, "item").map(typedValueOf) };
  if (type === "class")
    return { type, value: Object.fromEntries(propertiesOf(element).map((member) => [member.name, member.value])) };
  if (type === "bool") return { type, value: value === "true" };
  return { type, value: ["int", "float", "object"].includes(type) ? Number(value) : value };
}

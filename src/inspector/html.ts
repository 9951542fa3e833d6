export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ESCAPES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Markup. It is made only from a template, whose values are escaped, so no string can become it. */
class Html {
  readonly text: string;

  constructor(parts: TemplateStringsArray, values: readonly Content[]) {
    this.text = parts.reduce((text, part, index) => text + render(values[index - 1]) + part);
  }
}

export type { Html };

/** A value may stand between tags or in a quoted attribute. `false`, `null` and `undefined` leave nothing. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts, values);
}

function render(content: Content): string {
  if (content instanceof Html) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => ESCAPES[character] as string);
}

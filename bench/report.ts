export interface Row {
  readonly work: string;
  readonly ours: string;
  readonly beside: string;
  readonly result: string;
  readonly aim: string;
  readonly met: boolean;
}

export type Table = Readonly<Record<string, string | number>>[];

export function isRow(row: Row | Table[number]): row is Row {
  return "aim" in row;
}

export function round(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString("en");
}

export function time(microseconds: number): string {
  return microseconds < 1000 ? `${round(microseconds)} µs` : `${round(microseconds / 1000)} ms`;
}

export function atLeast(aim: number, value: number, unit: string): Pick<Row, "result" | "aim" | "met"> {
  return { result: `${round(value)}${unit}`, aim: `at least ${aim}${unit}`, met: value >= aim };
}

export function atMost(aim: number, value: number, unit: string): Pick<Row, "result" | "aim" | "met"> {
  return { result: `${round(value)}${unit}`, aim: `at most ${aim}${unit}`, met: value <= aim };
}

export function noAim(value: number, unit: string): Pick<Row, "result" | "aim" | "met"> {
  return { result: `${round(value)}${unit}`, aim: "", met: true };
}

/** As Markdown, to go into the manual as it is. */
export function printTable(rows: Table): void {
  const head = Object.keys(rows[0] ?? {});
  const lines = [head, head.map(() => "---"), ...rows.map((row) => Object.values(row))];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

export function printRows(rows: readonly Row[]): void {
  printTable(
    rows.map(({ work, ours, beside, result, aim, met }) => ({
      Work: work,
      Ours: ours,
      Beside: beside,
      Result: result,
      Aim: met ? aim : `${aim}: **missed**`,
    })),
  );
}

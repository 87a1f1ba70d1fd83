/** All rows of a table. */
export interface Table<Key, Row> {
  /** In the order of their sources. */
  readonly rows: readonly Row[];
  readonly byKey: ReadonlyMap<Key, Row>;
}

type Shape =
  | "string"
  | "number"
  | "boolean"
  | { optional: Shape }
  | { list: Shape }
  | { words: string[] }
  | { fields: [string, Shape][] };

function checkShape(value: unknown, shape: Shape, path: string): void {
  let fits = true;
  if (typeof shape === "string") {
    fits = typeof value === shape;
  } else if ("optional" in shape) {
    if (value !== null) checkShape(value, shape.optional, path);
  } else if ("words" in shape) {
    fits = shape.words.some((word) => word === value);
  } else if ("list" in shape && Array.isArray(value)) {
    value.forEach((item, index) => checkShape(item, shape.list, `${path}[${index}]`));
  } else if ("fields" in shape && typeof value === "object" && value !== null) {
    for (const [name, field] of shape.fields) {
      checkShape((value as Record<string, unknown>)[name], field, `${path}.${name}`);
    }
  } else {
    fits = false;
  }
  if (!fits) {
    throw new TypeError(`${path} is not of its type; generate the code again if the table has changed`);
  }
}

function readTable<Key, Row>(json: unknown, name: string, keyField: string, row: Shape): Table<Key, Row> {
  const parsed: unknown = typeof json === "string" ? JSON.parse(json) : json;
  checkShape(parsed, { list: row }, name);
  const rows = parsed as Row[];
  const byKey = new Map<Key, Row>();
  for (const row of rows) {
    byKey.set((row as Record<string, unknown>)[keyField] as Key, row);
  }
  return { rows, byKey };
}

// Places within an answer, named as in `json.moves[0].san`.

export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const pathTo = (path, key) =>
  typeof key === "number" ? `${path}[${key}]` : path ? `${path}.${key}` : key;

export const keysOf = (path) => path.match(/[^.[\]]+/g) ?? [];

export const valueAt = (value, path) => keysOf(path).reduce((inner, key) => inner?.[key], value);

/** A copy in which each number, string, boolean and null is what `change(it, path)` gives. */
export function mapLeaves(value, change, path = "") {
  const inner = (each, key) => mapLeaves(each, change, pathTo(path, key));
  if (Array.isArray(value)) {
    return value.map(inner);
  }
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, inner(each, key)]))
    : change(value, path);
}

export const mapStrings = (value, change) =>
  mapLeaves(value, (leaf) => (typeof leaf === "string" ? change(leaf) : leaf));

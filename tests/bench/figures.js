// Summing measurements up, and writing them down.

export const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];
export const whole = (value) => Math.round(value).toLocaleString("en-US");
export const milliseconds = (value) => `${value < 10 ? value.toPrecision(2) : whole(value)} ms`;
export const megabytes = (value) => `${whole(value)} MB`;
export const times = (ratio) => `${ratio.toFixed(1)}×`;

/** From the least to the most, with the unit once. */
export function span(values, write) {
  const [least, most] = [Math.min(...values), Math.max(...values)].map(write);
  return least === most ? most : `${least.replace(/[^\d.,]+$/, "")} to ${most}`;
}

export function table(heads, rows) {
  return [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export async function repeated(count, measure) {
  const values = [];
  while (values.length < count) values.push(await measure(values.length));
  return values;
}

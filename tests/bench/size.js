// All that a browser loads for the page, each file gzipped.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { whole } from "./figures.js";

const TARGET_KIB = 450;

export function kibibytesOfPage() {
  // movelab.html is the same page once more, in one file.
  const names = readdirSync("dist", { recursive: true }).filter((name) => name !== "movelab.html");
  const files = names.map((name) => join("dist", name)).filter((path) => statSync(path).isFile());
  return files.reduce((sum, path) => sum + gzipSync(readFileSync(path), { level: 9 }).length / 1024, 0);
}

export function size() {
  const total = kibibytesOfPage();
  return { what: "The whole page, gzipped", target: `${TARGET_KIB} KiB`, measured: `${whole(total)} KiB`, isMet: total <= TARGET_KIB };
}

// The JavaScript API without a browser, as docs/javascript.md shows it.

import assert from "node:assert/strict";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SPARK_EXPORT } from "./scenarios.js";
import { DIST } from "./server.js";

test("simulate runs in Node.js from its two files", async (context) => {
  const folder = await mkdtemp(join(tmpdir(), "movelab-"));
  context.after(() => rm(folder, { recursive: true }));
  for (const name of ["movelab-web.js", "movelab-web_bg.wasm"]) await copyFile(join(DIST, name), join(folder, name));
  await writeFile(join(folder, "package.json"), '{ "type": "module" }');
  const { default: init, simulate } = await import(pathToFileURL(join(folder, "movelab-web.js")));
  await init({ module_or_path: await readFile(join(folder, "movelab-web_bg.wasm")) });
  assert.ok("/out/_SUCCESS" in simulate(SPARK_EXPORT).hdfs);
});

// The limit on the first load. It needs the optimised page of `./dev build`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_LOAD, LIMIT_KIB, kibibytes } from "./size.js";

test(`what must arrive before the Lab is usable is within ${LIMIT_KIB} KiB, gzipped`, () => {
  const total = kibibytes(FIRST_LOAD);
  assert.ok(total > 0 && total <= LIMIT_KIB, `${Math.round(total)} KiB`);
});

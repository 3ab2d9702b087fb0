// The page is over its target (see docs/performance.md). This keeps it from growing further.

import assert from "node:assert/strict";
import { test } from "node:test";
import { kibibytesOfPage } from "./size.js";

const CEILING_KIB = 1100;

test(`the whole page, gzipped, is within ${CEILING_KIB} KiB`, () => {
  const total = kibibytesOfPage();
  assert.ok(total > 0 && total <= CEILING_KIB, `${Math.round(total)} KiB`);
});

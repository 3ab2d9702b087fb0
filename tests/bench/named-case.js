// One named case on the model, and on a real cluster that has played it before.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { median, milliseconds, whole } from "./figures.js";
import { native } from "./native.js";

const CASE = "tests/recordings/cases/move/overwrite-directory.toml";
const [WARM_UPS, PLAYS] = [3, 5];

/** The recorder prints a line as each play ends. */
async function onCluster() {
  const recorder = spawn("./dev", ["record", ...Array(WARM_UPS + PLAYS).fill(CASE)], { stdio: ["ignore", "pipe", "inherit"] });
  const ends = [];
  createInterface(recorder.stdout).on("line", () => ends.push(performance.now()));
  const [status] = await once(recorder, "close");
  if (status !== 0) throw new Error("the recorder failed");
  return median(ends.slice(WARM_UPS).map((end, index) => end - ends[WARM_UPS + index - 1]));
}

export async function namedCase(withRecorder) {
  const row = { what: "A named case, against a warm real cluster", target: "10,000× faster" };
  const model = native(readFileSync(CASE), "--outcome");
  if (!withRecorder) return [{ ...row, measured: `${milliseconds(model)}; \`--recorder\` times the cluster` }];
  const cluster = await onCluster();
  const measured = `${whole(cluster / model)}×: ${milliseconds(model)} against ${milliseconds(cluster)}`;
  return [{ ...row, measured, isMet: cluster / model >= 10_000 }];
}

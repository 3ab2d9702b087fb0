import { execFileSync } from "node:child_process";

/** The milliseconds that the model takes for a scenario, as native code. */
export const native = (scenario, ...flags) => Number(execFileSync("target/release/movelab-bench", flags, { input: scenario }));

// The command on an input and on a tenth of it. Ten times the input may cost twelve times as much,
// unless Hive's own work grows faster.

import { spawnSync } from "node:child_process";
import { median, megabytes, milliseconds, repeated, times, whole } from "./figures.js";

const MOST_GROWTH = 12;
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const exportTo = (target) => `[[steps]]
user = "alice"
run = "INSERT OVERWRITE DIRECTORY '${target}' SELECT * FROM src"
writes = ["40M", "1K"]`;

const bySteps = (count) => `
[users]
alice = ["a"]
[hdfs]
"/data" = { owner = "alice" }
${lines(count, (index) => exportTo(`/data/out${index}`))}`;

const byUsers = (count) => `
[users]
alice = ["a"]
${lines(count, (index) => `user${index} = ["group${index}"]`)}
[hdfs]
"/data" = { owner = "alice" }
${exportTo("/data/out")}`;

const byInserts = (count) => `
[users]
alice = ["a"]
[hdfs]
"/user/hive/warehouse/t" = { owner = "alice" }
[tables]
t = {}
[[steps]]
user = "alice"
run = """${lines(count, (index) => `INSERT INTO t VALUES (${index});`)}"""`;

const CASES = [
  { command: "fix", unit: "steps", count: 100, scenario: bySteps },
  { command: "run", unit: "users", count: 30_000, scenario: byUsers },
  { command: "compare", unit: "`INSERT INTO`", count: 2000, scenario: byInserts, isQuadratic: true },
];

function runOnce(command, input) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(process.env.GNU_TIME ?? "/usr/bin/time", ["-f", "%M", "target/release/movelab", command, "-"], {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) throw error ?? new Error(`movelab ${command} failed: ${stderr}`);
  const time = performance.now() - start;
  const counts = [...stdout.matchAll(/NameNode calls: ([\d,]+)/g)].map(([, count]) => Number(count.replaceAll(",", "")));
  return { time, memory: Number(stderr) / 1024, calls: counts.reduce((sum, count) => sum + count, 0) };
}

async function rowsOf({ command, unit, count, scenario, isQuadratic }) {
  const measure = (input) => repeated(5, () => runOnce(command, input));
  const results = [await measure(scenario(count / 10)), await measure(scenario(count))];
  const row = (what, key, write, most = MOST_GROWTH, target = `${most}×`) => {
    const [tenth, full] = results.map((runs) => median(runs.map((run) => run[key])));
    const measured = `${times(full / tenth)}: ${write(full)} against ${write(tenth)}`;
    return { what, target, measured, isMet: full / tenth <= most };
  };
  const what = `\`${command}\`: ${whole(count)} ${unit} against ${whole(count / 10)}`;
  if (!isQuadratic) return [row(what, "time", milliseconds)];
  const ofHive = results[1][0].calls / results[0][0].calls;
  return [
    row(what, "time", milliseconds, ofHive, `${times(ofHive)}, as Hive's own calls`),
    row("The same, peak memory", "memory", megabytes),
  ];
}

export async function growth() {
  return (await repeated(CASES.length, (index) => rowsOf(CASES[index]))).flat();
}

"""Runs recorded cases through the simulator and shows where it differs from real Hive and HDFS.

Each level includes those before it. The exit status is 0 when every case matches.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from cases import RECORDINGS, Json, Versions, recordings
from facts import LEVELS, differences


def simulate(cli: list[str], versions: Versions, scenarios: list[str]) -> list[Json]:
    """One outcome a scenario, or {"error": ...} where the simulator gave none."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.toml") for index in range(len(scenarios))]
        for file, scenario in zip(files, scenarios, strict=True):
            file.write_text(scenario)
        command = [*cli, "run", "--json", "--hive", versions.hive, "--hadoop", versions.hadoop, *map(str, files)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    lines = done.stdout.splitlines()
    if len(lines) == len(scenarios):
        return [json.loads(line) for line in lines]
    if len(scenarios) == 1:
        return [{"error": done.stderr.strip()[-300:] or f"no output, exit status {done.returncode}"}]
    return [simulate(cli, versions, [scenario])[0] for scenario in scenarios]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev compare", description=__doc__)
    parser.add_argument("--cli", default="cargo run --quiet --package movelab --", help="the simulator's command")
    parser.add_argument("--hive", help="only the cases recorded on this Hive")
    parser.add_argument("--hadoop", help="only the cases recorded on this Hadoop")
    parser.add_argument("--level", choices=LEVELS, default="messages")
    parser.add_argument("--show", type=int, default=10, help="how many differing cases to print")
    parser.add_argument("paths", nargs="*", type=Path, default=[RECORDINGS], help="folders, .toml or .jsonl files")
    return parser.parse_args()


def main() -> int:
    args = arguments()
    chosen = [
        recording
        for path in args.paths
        for recording in recordings(path)
        if args.hive in (None, recording.versions.hive) and args.hadoop in (None, recording.versions.hadoop)
    ]
    differing = 0
    for versions in sorted({recording.versions for recording in chosen}):
        group = [recording for recording in chosen if recording.versions == versions]
        outcomes = simulate(shlex.split(args.cli), versions, [recording.case.scenario for recording in group])
        for recording, outcome in zip(group, outcomes, strict=True):
            found = differences(recording.outcome, outcome, args.level, versions.hive)
            differing += bool(found)
            if found and differing <= args.show:
                print(
                    f"{recording.case.title} on Hive {versions.label}: {len(found)} differences", *found[:4], sep="\n  "
                )
    print(f"{len(chosen) - differing} of {len(chosen)} cases match ({args.level})")
    return 0 if chosen and not differing else 1


if __name__ == "__main__":
    sys.exit(main())

"""Plays scenarios on real Hive, Spark and HDFS, and prints each outcome as one JSON line or saves it as a recording.

The first run on a version installs its jars under the user's cache folder. Everything listens on loopback.
"""

import argparse
import json
import re
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import cases
import spark_outcome
from cases import Case, Json, Recording, Versions
from player import Player
from scenario import Unplayable
from spark_player import SparkPlayer

# Which of two partitions fails first is the toss of a coin, so one more run proves little.
REPLAYS_FOR_CHANCE = 7


def replays_needed(case: Case, versions: Versions, outcome: Json) -> int:
    """Partitions come in hash order, and a failed move may cut a thread pool short."""
    if versions.spark:
        return int(not case.is_generated or spark_outcome.could_be_a_race(tomllib.loads(case.scenario), outcome))
    has_pools = versions.hive not in ("0.13", "1.2")
    replays = 0
    for asked, step in zip(tomllib.loads(case.scenario)["steps"], outcome["steps"], strict=True):
        failed_in_a_move = not step["ok"] and any("MoveTask" in line for line in step["console"])
        several_partitions = isinstance(asked.get("writes"), dict) and len(asked["writes"]) > 1
        if several_partitions and failed_in_a_move:
            return REPLAYS_FOR_CHANCE
        if several_partitions or (has_pools and failed_in_a_move):
            replays = 1
    return replays


def differences(first: Json, second: Json, level: str, versions: Versions) -> list[str]:
    """As the replay compares them. Two runs of Spark must agree in everything."""
    if versions.spark:
        return list(filter(None, [spark_outcome.first_difference(first, second)]))
    hive = versions.hive
    command = ["cargo", "run", "--quiet", "--locked", "--package", "movelab-replay", "--bin", "differences"]
    outcomes, here = json.dumps([first, second]).encode(), Path(__file__).parent
    found: list[str] = json.loads(subprocess.check_output([*command, hive, level], input=outcomes, cwd=here))
    return found


def steady_outcome(player: Player | SparkPlayer, case: Case, versions: Versions) -> Json:
    outcome = player.play(case.scenario)
    level = "messages" if case.is_generated else "calls"
    for _ in range(replays_needed(case, versions, outcome)):
        if found := differences(outcome, player.play(case.scenario), level, versions):
            raise Unplayable(f"two runs differ in {found[0]}")
    return outcome


def record(group: list[Case], versions: Versions, root: Path | None, with_server: bool) -> int:
    """Returns how many cases were left out."""
    left_out = 0
    player = SparkPlayer(versions.spark) if versions.spark else Player(versions, with_server)
    with closing(player):
        for case in group:
            try:
                if root:
                    cases.save(root, Recording(case, versions, steady_outcome(player, case, versions)))
                    print(f"{case.title} on {versions.title}: saved", file=sys.stderr)
                else:
                    print(json.dumps(player.play(case.scenario), ensure_ascii=False), flush=True)
            except Unplayable as reason:
                left_out += 1
                print(f"{case.title} on {versions.title}: left out: {reason}", file=sys.stderr)
                if not root:
                    print(json.dumps({"error": str(reason)}), flush=True)
    return left_out


def uses_tez(case: Case) -> bool:
    """Such cases get a cluster of their own: Tez reads no rows in a JVM that has run MapReduce."""
    return bool(re.search(r"execution\.engine\W+tez|^layout\b", case.scenario, re.MULTILINE))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev record", description=__doc__)
    parser.add_argument("--hive", help="play on this Hive and its default Hadoop, whatever the scenarios say")
    parser.add_argument("--spark", help="play the scenarios that have a `spark` key on this Spark")
    parser.add_argument("--hadoop", help="play on this Hadoop")
    parser.add_argument("--server", action="store_true", help="play `through` on a real HiveServer2, with Beeline")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write recordings, laid out as in tests/recordings")
    parser.add_argument("--missing", action="store_true", help="with --save, skip the cases that are there already")
    parser.add_argument("paths", nargs="+", type=Path, help="folders, .toml or .jsonl files")
    return parser.parse_args()


def main() -> int:
    args = arguments()
    chosen: dict[tuple[Versions, bool], list[Case]] = {}
    for case in (case for path in args.paths for case in cases.scenarios(path)):
        try:
            tomllib.loads(case.scenario)
        except tomllib.TOMLDecodeError as error:
            raise SystemExit(f"{case.title}: {error}") from error
        versions = cases.versions_of(case.scenario, args.hive, args.hadoop, args.spark)
        if not (args.save and args.missing and cases.is_saved(args.save, case, versions)):
            chosen.setdefault((versions, uses_tez(case)), []).append(case)
    left_out = sum(record(group, versions, args.save, args.server) for (versions, _), group in chosen.items())
    return 1 if left_out else 0


if __name__ == "__main__":
    sys.exit(main())

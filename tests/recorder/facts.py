"""What of two outcomes must be equal, at each level of comparison."""

import re
from collections import Counter
from typing import Any

from cases import Json

LEVELS = ["results", "messages", "calls"]
VOLATILE = [
    (r"hdfs://[\w.:-]*", "hdfs://nn"),
    (r"hive_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_\d{3}_\d+(-\d+)?", "hive_ID"),
    (r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "UUID"),
    (r"attempt_\w+", "attempt_ID"),
    (r"(?<=\D)1\d{12}(?!\d)", "TIME"),
    (r"-ext-1\d{4}", "-ext-N"),
]
NODE_KEYS = ["mode", "owner", "group", "size", "acl", "zone"]
# How a launcher or a nested exception dresses a message is not compared.
WRAPPERS = r'^Exception in thread "main" |^Error: |java\.lang\.RuntimeException: '
LISTING = r"[-d][-rwxtT]{9}|Found \d+ items|# \w+: |(default:)?(user|group|mask|other):\w*:"
DATE_OR_REPLICAS = r"\d{4}-\d\d-\d\d \d\d:\d\d|(?<=^-[-rwxtT]{9}[ +]) *\d+"
# The lines that a user would search the web for.
ERROR_LINE = r"FAILED: |Failed with exception |-?[a-zA-Z]+: |[\w.]*Exception\b|The root scratch dir"
NOT_AN_ERROR = r"(Moved|Usage|WARNING|Warning): "
# A full transactional table is stored as ORC, whose length no scenario can dictate.
ORC_FILE = r".*/bucket_\d+(_\d+)?"
# Nor that of the column statistics which Hive 3.1 leaves behind for an encrypted table.
LEFT_STATISTICS = r".*_hive_ID/-ext-N/000000_0"


def _steady(value: Any) -> Any:
    """The value with whatever changes from run to run replaced in its texts."""
    if isinstance(value, dict):
        return {_steady(key): _steady(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_steady(item) for item in value]
    for pattern, name in VOLATILE if isinstance(value, str) else []:
        value = re.sub(pattern, name, value)
    return value


def _step_facts(step: Json, real: Json, level: int) -> Json:
    found: Json = {"ok": step.get("ok")}
    if "distcp" in real:
        found["mappers"] = step.get("mappers")
        found["files copied"] = sorted(step.get("copied", []))
        found["distcp"] = step.get("distcp")
    console = step.get("console", [])
    if level >= 1 and "distcp" not in real:
        rows = (re.sub(DATE_OR_REPLICAS, " ", line) for line in console if re.match(LISTING, line))
        found["listing"] = [" ".join(row.split()) for row in rows]
    if level >= 1 and not real["ok"]:
        bare = (re.sub(WRAPPERS, "", line) for line in console)
        found["errors"] = [line for line in bare if re.match(ERROR_LINE, line) and not re.match(NOT_AN_ERROR, line)]
    if level >= 2 and "audit" in real and not real.get("distcp"):
        calls = Counter(line for line in step.get("audit", []) if "UUID" not in line and "DENIED" not in line)
        found |= {f"call {call}": count for call, count in calls.items()}
    return found


def _node_facts(path: str, node: Json, hive: str) -> Json:
    found = {key: sorted(node[key]) if key == "acl" else node[key] for key in NODE_KEYS if key in node}
    if "size" in found and (re.fullmatch(ORC_FILE, path) or (hive == "3.1" and re.fullmatch(LEFT_STATISTICS, path))):
        found["size"] = "any"
    return found


def _facts(outcome: Json, recorded: Json, level: int, hive: str) -> Json:
    """What is compared, one fact to a key. `recorded` says which facts this case has."""
    outcome = _steady(outcome)
    steps = outcome.get("steps", [])
    found: Json = {"steps": len(steps)}
    for number, (step, real) in enumerate(zip(steps, recorded["steps"], strict=False), 1):
        found |= {f"step {number} {key}": fact for key, fact in _step_facts(step, real, level).items()}
    for side in ("hdfs", "local"):
        found |= {f"{side} {path}": _node_facts(path, node, hive) for path, node in outcome.get(side, {}).items()}
    return found


def differences(recorded: Json, outcome: Json, level: str, hive: str) -> list[str]:
    if "error" in outcome:
        return [f"not run: {outcome['error']}"]
    real, ours = (_facts(side, recorded, LEVELS.index(level), hive) for side in (recorded, outcome))
    return [
        f"{key}\n      real {real.get(key)}\n      ours {ours.get(key)}"
        for key in real | ours
        if real.get(key) != ours.get(key)
    ]

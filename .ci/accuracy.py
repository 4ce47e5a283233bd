"""Fails if the corpus's scorer gives a figure clearly worse than the one in docs/accuracy.md."""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

DOC = Path(__file__).resolve().parent.parent / "docs" / "accuracy.md"
# | `events` | town hall | `page_f1` | 0.971 |
ROW = re.compile(r"^\| `(\w+)` \| ([\w ]+) \| `(\w+)` \| ([\d.]+) \|", re.MULTILINE)
SLACK = 0.015
LOWER_IS_BETTER = {"false_alarms": 0, "menu_lines": 0.25}


@cache
def score(shared: Path, task: str) -> dict[str, dict[str, float]]:
    command = [sys.executable, str(shared / "tools" / "score.py"), task, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main(shared: Path) -> int:
    rows = ROW.findall(DOC.read_text("utf-8"))
    if not rows:
        sys.exit(f"{DOC} has no table of figures")
    fallen = 0
    for task, group, measure, documented in rows:
        measured = score(shared, task)[group][measure]
        if measure in LOWER_IS_BETTER:
            fell = measured > float(documented) + LOWER_IS_BETTER[measure]
        else:
            fell = measured < float(documented) - SLACK
        fallen += fell
        print(
            f"{'FELL' if fell else 'ok':<5}{task} {group} {measure}: {measured:.3f}, documented {documented}"
        )
    return 1 if fallen else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

"""Ratios of two speeds, the rule that they are held to, and a table of the worst."""

from collections import defaultdict
from dataclasses import dataclass, field

from race import Contestant, race
from report import markdown_table

# A busy machine only ever slows a call, so a ratio that misses is raced again.
ATTEMPTS = 4
MISSES_LISTED = 30


@dataclass(frozen=True)
class Finding:
    row: str
    column: str
    case: str
    ratio: float


@dataclass
class Findings:
    title: str
    least: float
    found: list[Finding] = field(default_factory=list)

    def compare(
        self,
        row: str,
        cases: dict[tuple[str, str], Contestant],
        standards: list[Contestant],
        rounds: int,
    ) -> None:
        """Adds the speed of each (column, case) over that of the fastest standard."""
        racing = list(cases.values())
        for _ in range(ATTEMPTS):
            race(racing + standards, rounds)
            standard = max(contestant.speed for contestant in standards)
            if not (racing := [one for one in racing if one.speed < self.least * standard]):
                break
        self.found += [Finding(row, *key, one.speed / standard) for key, one in cases.items()]

    def report(self) -> str:
        ratios: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for finding in self.found:
            ratios[finding.row][finding.column].append(finding.ratio)
        columns = list(dict.fromkeys(finding.column for finding in self.found))
        rows = {row: [self._entry(own[c]) for c in columns] for row, own in ratios.items()}
        misses = sorted((f for f in self.found if f.ratio < self.least), key=lambda f: f.ratio)
        return "\n".join(
            [
                markdown_table(self.title, columns, rows),
                f"\n{len(self.found) - len(misses)} of {len(self.found)} reach {self.least:.0%}.",
                *(f"{f.ratio:4.0%} {f.case}, {f.column}" for f in misses[:MISSES_LISTED]),
            ]
        )

    def _entry(self, ratios: list[float]) -> str:
        return f"{min(ratios):.0%}" + " †" * (min(ratios) < self.least) if ratios else ""

"""The deductions that a person makes. They grade puzzles, and they are the hints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

LONGEST_CHAIN = 6


class Rule(IntEnum):
    SINGLE = 0
    """The neighbors leave a region one color."""
    PAIR = 1
    """Two neighbors have the same two colors left, so a region beside both can have neither."""
    CHAIN = 2
    """Along regions with two colors left, one end or the other is forced to have a color."""


@dataclass(frozen=True)
class Deduction:
    rule: Rule
    region: int
    colors: frozenset[int]
    """The region's color for a single. Otherwise, those that it cannot have."""
    because: tuple[int, ...] = ()


class Reasoner:
    """Keeps the colors that each region could still have."""

    def __init__(
        self, neighbors: Sequence[Sequence[int]], colors: Sequence[int], palette: Iterable[int]
    ) -> None:
        self._neighbors = neighbors
        self.colors = list(colors)
        every, color_of = frozenset(palette), self.colors.__getitem__
        self.options = {
            region: every.difference(map(color_of, near))
            for region, near in enumerate(neighbors)
            if not colors[region]
        }
        """For the blank regions."""
        self._singles = [region for region, left in self.options.items() if len(left) == 1]

    def steps(self, hardest: Rule = Rule.CHAIN) -> Iterator[Deduction]:
        """Make the easiest deduction that there is, until there is none."""
        while step := self._single() or self._elimination(hardest):
            if step.rule == Rule.SINGLE:
                (self.colors[step.region],) = self.options.pop(step.region)
                for other in self._neighbors[step.region]:
                    self._strike(other, step.colors)
            else:
                self._strike(step.region, step.colors)
            yield step

    def solves(self, hardest: Rule = Rule.CHAIN) -> bool:
        blank = len(self.options)
        return sum(step.rule == Rule.SINGLE for step in self.steps(hardest)) == blank

    def _strike(self, region: int, colors: frozenset[int]) -> None:
        if (left := self.options.get(region)) and not left.isdisjoint(colors):
            self.options[region] = left = left - colors
            if len(left) == 1:
                self._singles.append(region)

    def _single(self) -> Deduction | None:
        while self._singles:
            region = self._singles.pop()
            if left := self.options.get(region):
                return Deduction(Rule.SINGLE, region, left)
        return None

    def _elimination(self, hardest: Rule) -> Deduction | None:
        if hardest == Rule.SINGLE:
            return None
        twos = {region: left for region, left in self.options.items() if len(left) == 2}
        pair = next(self._pairs(twos), None)
        if pair or hardest == Rule.PAIR:
            return pair
        chains = (self._chain(twos, start, color) for start in twos for color in twos[start])
        return min(filter(None, chains), key=lambda step: len(step.because), default=None)

    def _pairs(self, twos: dict[int, frozenset[int]]) -> Iterator[Deduction]:
        for one, left in twos.items():
            for other in self._neighbors[one]:
                if other > one and twos.get(other) == left:
                    for region in self._beside_both(one, other, left):
                        yield Deduction(Rule.PAIR, region, left, (one, other))

    def _chain(self, twos: dict[int, frozenset[int]], start: int, color: int) -> Deduction | None:
        """Suppose that `start` is not `color`, and follow what that forces."""
        struck = frozenset({color})
        paths: list[tuple[tuple[int, ...], frozenset[int]]] = [((start,), twos[start] - struck)]
        seen = {start}
        for path, forced in paths:
            if forced == struck:
                for region in self._beside_both(start, path[-1], struck):
                    if region not in path:
                        return Deduction(Rule.CHAIN, region, struck, path)
            for other in self._neighbors[path[-1]] if len(path) < LONGEST_CHAIN else ():
                if other in twos and other not in seen and forced < twos[other]:
                    seen.add(other)
                    paths.append(((*path, other), twos[other] - forced))
        return None

    def _beside_both(self, one: int, other: int, colors: frozenset[int]) -> Iterator[int]:
        for region in sorted(set(self._neighbors[one]).intersection(self._neighbors[other])):
            if not colors.isdisjoint(self.options.get(region, ())):
                yield region

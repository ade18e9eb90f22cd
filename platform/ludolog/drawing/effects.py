"""The timing of effects, which the front ends draw and the presenters wait for."""

from collections.abc import Iterable
from itertools import pairwise

from ludolog.api import Board, Effect, Group, Pose

LONGEST = 5.0
"""Seconds. The host waits no longer for an entrance."""


def entering(before: Board, after: Board) -> list[Group]:
    """List the groups that are new on a board, and have a delay or effects."""
    staged = [it for it in after.nodes if isinstance(it, Group) and (it.delay or it.effects)]
    known = {node.key for node in before.nodes} if staged else ()
    return [group for group in staged if group.key not in known]


def duration(groups: Iterable[Group]) -> float:
    """Return the seconds until all the groups show, and their effects are over."""
    ends = [0.0]
    for group in groups:
        ends += [group.delay, *(effect.poses[-1].time for effect in group.effects)]
    return min(max(ends), LONGEST)


def pose_at(effect: Effect, time: float) -> Pose | None:
    """Return an effect's pose at a time, or `None` if it does not show then."""
    for one, other in pairwise(effect.poses):
        if one.time <= time < other.time:
            share = (time - one.time) / (other.time - one.time)
            return Pose(
                time,
                one.x + (other.x - one.x) * share,
                one.y + (other.y - one.y) * share,
                scale=one.scale + (other.scale - one.scale) * share,
                opacity=one.opacity + (other.opacity - one.opacity) * share,
            )
    return None

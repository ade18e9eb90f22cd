import pytest

from ludolog.api import Board, Effect, Group, Pose
from ludolog.drawing.effects import LONGEST, duration, entering, pose_at

FLIGHT = Effect((), (Pose(1, 4, 0), Pose(2, scale=3), Pose(4, opacity=0)))


def test_an_effect_goes_evenly_from_pose_to_pose_and_shows_only_meanwhile():
    assert pose_at(FLIGHT, 1.5) == Pose(1.5, 2, 0, scale=2)
    assert pose_at(FLIGHT, 3) == Pose(3, scale=2, opacity=0.5)
    assert pose_at(FLIGHT, 0.9) is pose_at(FLIGHT, 4) is None


@pytest.mark.parametrize("times", [(), (1,), (2, 1), (-1, 1), (0, float("inf"))])
def test_poses_must_be_in_order(times):
    with pytest.raises(ValueError, match="two poses or more"):
        Effect((), map(Pose, times))


def test_only_new_groups_enter_and_the_wait_for_them_is_bounded():
    old, new = (Group(key, 0, 0, (), effects=(FLIGHT,)) for key in ("old", "new"))
    after = Board("b", 1, 1, (old, new, Group("plain", 0, 0, ())))
    assert entering(Board("b", 1, 1, (old,)), after) == [new]
    assert [duration(it) for it in ([], [new], [Group("", 0, 0, (), delay=99)])] == [0, 4, LONGEST]

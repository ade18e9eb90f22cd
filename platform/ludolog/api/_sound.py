"""What a game can be heard to do."""

from enum import Enum


class Sound(Enum):
    """A sound by its meaning; the host has one for each (API version 2)."""

    PLACE = "place"
    HIT = "hit"
    MISS = "miss"
    LAUNCH = "launch"
    SPLASH = "splash"
    BLAST = "blast"
    SINK = "sink"
    REFUSE = "refuse"
    WIN = "win"
    LOSE = "lose"

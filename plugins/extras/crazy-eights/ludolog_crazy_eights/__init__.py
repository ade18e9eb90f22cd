"""Crazy Eights, for two to four players."""

from ludolog.api import kit
from ludolog_crazy_eights.game import CrazyEights

ludolog_games = kit.games(CrazyEights())

"""The sliding puzzle: put the tiles in order, with the gap last."""

from ludolog.api import kit
from ludolog_sliding.game import Sliding

ludolog_games = kit.games(Sliding())

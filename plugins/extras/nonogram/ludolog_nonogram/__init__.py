"""Nonograms: the numbers beside each row and column tell which cells to fill."""

from ludolog.api import kit
from ludolog_nonogram.game import Nonogram

ludolog_games = kit.games(Nonogram())

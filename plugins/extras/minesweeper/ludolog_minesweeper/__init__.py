"""Minesweeper, on boards that need no guess."""

from ludolog.api import kit
from ludolog_minesweeper.game import Minesweeper

ludolog_games = kit.games(Minesweeper())

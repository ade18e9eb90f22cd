"""Klondike solitaire."""

from ludolog.api import kit
from ludolog_klondike.game import Klondike

ludolog_games = kit.games(Klondike())

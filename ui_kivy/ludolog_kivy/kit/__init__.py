"""The app's widgets, in plain Python. Start with `Box`."""

from ludolog_kivy.kit.bars import Empty, Notice, TopBar
from ludolog_kivy.kit.box import Box, Drawn, Sizing, hand_over
from ludolog_kivy.kit.buttons import (
    Action,
    Button,
    Focusable,
    IconButton,
    KeypadKey,
    Pressable,
    Tool,
    is_pointer,
)
from ludolog_kivy.kit.field import TextField
from ludolog_kivy.kit.fonts import text_width
from ludolog_kivy.kit.inputs import Choice, ProgressBar, Slider, Switch
from ludolog_kivy.kit.keys import Keystroke
from ludolog_kivy.kit.layout import Card, Column, Grid, Narrow, Row
from ludolog_kivy.kit.look import colour, dp, look
from ludolog_kivy.kit.overlays import Dialog, Menu, MenuItem, Overlay, ProgressDialog
from ludolog_kivy.kit.paint import inset, rounded
from ludolog_kivy.kit.screen import Screen
from ludolog_kivy.kit.scroll import Scroll, VirtualList
from ludolog_kivy.kit.text import Icon, Label, draw_icon, draw_text

__all__ = [
    "Action",
    "Box",
    "Button",
    "Card",
    "Choice",
    "Column",
    "Dialog",
    "Drawn",
    "Empty",
    "Focusable",
    "Grid",
    "Icon",
    "IconButton",
    "KeypadKey",
    "Keystroke",
    "Label",
    "Menu",
    "MenuItem",
    "Narrow",
    "Notice",
    "Overlay",
    "Pressable",
    "ProgressBar",
    "ProgressDialog",
    "Row",
    "Screen",
    "Scroll",
    "Sizing",
    "Slider",
    "Switch",
    "TextField",
    "Tool",
    "TopBar",
    "VirtualList",
    "colour",
    "dp",
    "draw_icon",
    "draw_text",
    "hand_over",
    "inset",
    "is_pointer",
    "look",
    "rounded",
    "text_width",
]

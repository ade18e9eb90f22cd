"""The app's widgets, in plain Python. They know no model. Start with `Box`."""

from ludolog_kivy.kit.box import Box, Drawn, Sizing, hand_over
from ludolog_kivy.kit.buttons import (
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
from ludolog_kivy.kit.inputs import ProgressBar, Segments, Slider, Switch
from ludolog_kivy.kit.layout import Card, Column, EvenGrid, Grid, Narrow, Row
from ludolog_kivy.kit.look import colour, dp, look
from ludolog_kivy.kit.overlays import Dropdown, Overlay, Panel
from ludolog_kivy.kit.paint import inset, rounded
from ludolog_kivy.kit.scroll import Scroll, VirtualList
from ludolog_kivy.kit.text import Icon, Label, draw_icon, draw_text

__all__ = [
    "Box",
    "Button",
    "Card",
    "Column",
    "Drawn",
    "Dropdown",
    "EvenGrid",
    "Focusable",
    "Grid",
    "Icon",
    "IconButton",
    "KeypadKey",
    "Label",
    "Narrow",
    "Overlay",
    "Panel",
    "Pressable",
    "ProgressBar",
    "Row",
    "Scroll",
    "Segments",
    "Sizing",
    "Slider",
    "Switch",
    "TextField",
    "Tool",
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

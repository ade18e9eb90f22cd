"""A toy game with pictures, fixed colours, holds and number options."""

from attrs import evolve
from PIL import Image as Pillow

from ludolog.api import (
    Ask,
    Board,
    Colour,
    Control,
    Group,
    Hold,
    Image,
    Info,
    Numbers,
    Option,
    Press,
    Reaction,
    Rect,
    Scene,
    Sound,
    Text,
)
from tests.host.toys import Add, Count, Target

RED, BLUE, GREEN, GREY = (220, 30, 30), (30, 30, 220), (30, 160, 60), (127, 127, 127)
FELT, DARK_FELT, PINK = (250, 240, 100), (90, 60, 10), (255, 120, 200)


def colour(light, dark=None):
    return Colour(f"#{bytes(light).hex()}", f"#{bytes(dark).hex()}" if dark else "")


def paint_pictures(folder):
    """A flag, red over blue with a clear right half; a green JPEG; and the finest of stripes."""
    flag = Pillow.new("RGBA", (64, 64))
    flag.paste(RED, (0, 0, 32, 32))
    flag.paste(BLUE, (0, 32, 32, 64))
    flag.save(folder / "flag.png")
    Pillow.new("RGB", (40, 30), GREEN).save(folder / "lawn.jpg", quality=98)
    Pillow.frombytes("L", (998, 998), b"\0\xff" * 499 * 998).save(folder / "stripes.png")
    return folder


def picture_nodes(folder, step=0):
    """Four by four. `SEEN` has the colours that they leave, until the flag takes a step."""
    return [
        Rect("felt", 0, 0, 4, 4, colour(FELT, DARK_FELT)),
        Image("lawn", 0, 0, 4, 1, folder / "lawn.jpg"),
        Image("flag", step, 0, 2, 2, folder / "flag.png", label="Flag"),
        Text("word", 3, 1.5, "over", 0.4),
        Rect("patch", 0, 0, 0.4, 0.4, colour(PINK)),
        Image("stripes", 0, 3, 1.1, 1, folder / "stripes.png"),
        Group("faint", 2, 3, [Image("again", 0, 0, 1, 1, folder / "lawn.jpg")], opacity=0.5),
        Image("part", 3, 2, 0.9, 0.9, folder / "flag.png", part=(0.1, 0.3, 0.3, 0.6)),
    ]


def seen(dark=False):
    felt = DARK_FELT if dark else FELT
    return {
        (0.2, 0.2): PINK,
        (0.7, 0.7): RED,
        (0.5, 1.5): BLUE,
        (1.5, 0.5): GREEN,
        (1.5, 1.5): felt,
        (3.8, 2.1): RED,
        (3.8, 2.5): BLUE,
        (3.8, 1.9): felt,
        (2.9, 2.5): felt,
        **{(x / 20, 3.5): GREY for x in range(4, 16)},
        (2.5, 3.5): tuple((a + b) // 2 for a, b in zip(felt, GREEN, strict=True)),
    }


def misses(colour_at, dark=False, within=8):
    """Return the places whose colour is not as `seen` says."""
    found = {place: tuple(colour_at(*place))[:3] for place in seen(dark)}
    return {
        place: (found[place], wanted)
        for place, wanted in seen(dark).items()
        if max(abs(a - b) for a, b in zip(found[place], wanted, strict=True)) > within
    }


class Album(Count):
    """Its flag steps right with each move. It notes every gesture in `heard`."""

    info = Info(
        id="album",
        title="Album",
        api_version=2,
        options=(Option("goal", "Goal", Numbers(2, 40, label="To {}"), 6),),
    )

    def __init__(self, folder, asks=False, **ways):
        self.folder, self.asks, self.ways, self.heard = folder, asks, ways, []

    def generate(self, options, rng, work):
        return Target(options["goal"])

    def scene(self, view, frame):
        board = Board("album", 4, 4, picture_nodes(self.folder, len(view.added) % 3), **self.ways)
        controls = [Control(f"add {n}", f"Add {n}", move=Add(n)) for n in (1, 2, 9)]
        return Scene(board, controls=tuple(controls))

    def interact(self, view, frame, gesture):
        self.heard.append(gesture)
        if self.asks and isinstance(gesture, Hold):
            choices = (evolve(it, kind="primary") for it in self.scene(view, frame).controls)
            return Reaction(request=Ask("How many?", tuple(choices)))
        return None if isinstance(gesture, Press) else Reaction(ui=len(self.heard))

    def sound(self, before, after):
        return Sound.HIT if after.added[-1] == 2 else Sound.PLACE

    def kinds(self):
        """The kinds of the gestures since the last call, with a run of drags as one."""
        names, self.heard[:] = [type(it).__name__ for it in self.heard], []
        return [n for i, n in enumerate(names) if n != "Drag" or names[i - 1 : i] != ["Drag"]]


LISTEN = """{
  const start = AudioBufferSourceNode.prototype.start;
  window.played = [];
  AudioBufferSourceNode.prototype.start = function () {
    const peak = Math.max(...this.buffer.getChannelData(0));
    if (peak > 0.1) played.push(Math.round(this.buffer.duration * 100));
    start.call(this);
  };
  window.AudioContext = class extends AudioContext {
    constructor() {
      window.speaker = super();
    }
  };
  true;
}"""
"""Has a page note in `played` how many hundredths of a second each audible sound lasts."""
PLACE, HIT, WIN = 9, 28, 77

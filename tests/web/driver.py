"""Drives the page in Chromium as a touch device, outside a secure context. It works from a script.

The page's host is a made-up name for loopback, since `127.0.0.1` itself counts as secure.
"""

import time
from contextlib import contextmanager, suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, sync_playwright

from tests.exports.browser import program

NAME = "computer.test"
TABLET, PHONE = (1280, 800), (360, 640)
SIZES = [(360, 640), (800, 360), (800, 1280), (1280, 800), (1920, 1080)]
FLAGS = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server", "--disable-quic"]
_TOP = "[data-layer]:not([inert])"
_LAYOUT_FAULTS = """() => {
  const faults = [], boxes = [];
  const controls = "button:not(.cover), input:not([type=file]), .board[role], .message";
  for (const it of document.querySelectorAll(`:is(${controls}):not([inert] *)`)) {
    const box = it.getBoundingClientRect(), name = it.ariaLabel || it.textContent;
    const scrolls = it.closest(".body, .rows, .menu");
    if (!box.width) continue;
    const small = Math.min(box.width, box.height) < 47.4;
    if (small && it.matches("button")) faults.push(`small: ${name}`);
    const down = !scrolls && (box.top < -1 || box.bottom > innerHeight + 1);
    if (down || box.left < -1 || box.right > innerWidth + 1) faults.push(`outside: ${name}`);
    for (const [other, at, within] of boxes) {
      const wide = Math.min(box.right, at.right) - Math.max(box.left, at.left);
      const tall = Math.min(box.bottom, at.bottom) - Math.max(box.top, at.top);
      if (within === scrolls && Math.min(wide, tall) > 1.5) faults.push(`${name} over ${other}`);
    }
    boxes.push([name, box, scrolls]);
  }
  return faults;
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program(), args=FLAGS)


def at_home(link):
    return link.replace("127.0.0.1", NAME)


class Tab:
    """A device with one tab. `problems` gathers what the page logs or throws."""

    def __init__(self, browser, link, size=TABLET, dark=False, context=None, **options):
        self.context = context or browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            is_mobile=True,
            color_scheme="dark" if dark else "light",
            **options,
        )
        self.page, self.problems, self.requests = self.context.new_page(), [], []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on("console", self._logged)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._cdp = self.context.new_cdp_session(self.page)
        self.page.goto(at_home(link))

    def _logged(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} ({message.location['url']})")

    # Looking

    def app(self, expression):
        return self.page.evaluate(f"import('./app.js').then(({{app}}) => {expression})")

    def until(self, test, timeout=30, meanwhile=None):
        """Wait until a function gives something true, or a text shows. Return that."""
        check = (lambda: self.sees(test)) if isinstance(test, str) else test
        deadline = time.monotonic() + timeout
        while not (result := check()):
            assert time.monotonic() < deadline, f"No {test!r} in {self.text()}: {self.problems}"
            meanwhile() if meanwhile else self.page.wait_for_timeout(10)
        return result

    def settle(self):
        self.until(lambda: self.app("app.frame && app.link.settled()"))

    def text(self):
        with suppress(Error):  # The page may be loading again.
            return "\n".join(self.page.locator(f"{_TOP}, .toast, .trouble").all_inner_texts())
        return ""

    def sees(self, text):
        return text in self.text()

    @property
    def model(self):
        """The model of the top layer."""
        self.settle()
        return self.app("app.frame.layers[app.frame.overlays.at(-1) ?? app.frame.screen].model")

    @property
    def place(self):
        return self.app("app.frame.place")

    @property
    def match_id(self):
        return self.until(lambda: self.app("app.frame?.place.split('/')[1]"))

    def spoken(self):
        return self.page.locator("#spoken p").all_text_contents()

    def accessible_names(self):
        nodes = self._cdp.send("Accessibility.getFullAXTree")["nodes"]
        return [it["name"]["value"] for it in nodes if not it["ignored"] and "name" in it]

    def faults(self):
        """Return what axe-core finds serious, and the controls that are small, cut or covered."""
        self.rest()
        found = Axe().run(self.page).response["violations"]
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        named = [f"{it['id']}: {node['html'][:150]}" for it in serious for node in it["nodes"]]
        return named + self.layout_faults()

    def layout_faults(self):
        return self.page.evaluate(_LAYOUT_FAULTS)

    def rest(self):
        """Wait for the pictures in sight, and for what glides."""
        self.page.wait_for_timeout(150)
        blank = "[...document.querySelectorAll('.picture.blank:empty')].some(it => {"
        blank += "const box = it.getBoundingClientRect();"
        blank += "return box.width && document.elementFromPoint(box.x + 9, box.y + 9)"
        blank += "?.closest('.item')?.contains(it) })"
        self.until(lambda: not self.page.evaluate(blank))

    def screenshot(self, path):
        self.rest()
        self.page.screenshot(path=path)

    # Acting

    def control(self, label, index=0):
        """The control with a label. A label that ends in "…" may go on."""
        way = "^=" if label.endswith("…") else "="
        controls = f'{_TOP} :is(button, input, textarea)[aria-label{way}"{label.rstrip("…")}"]'
        return self.page.locator(controls).nth(index)

    def tap(self, *labels, index=0):
        for label in labels:
            control = self.control(label, index)
            control.tap(position={"x": 20, "y": 20})
            self.settle()

    def go(self, section):
        self.page.locator("nav").get_by_role("button", name=section, exact=True).tap()
        self.settle()

    def type(self, label, text):
        self.control(label).clear()
        self.page.keyboard.type(text)
        self.settle()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.until(lambda: self.app("app.frame.portrait") == (height > width))
        self.page.wait_for_timeout(100)
        self.app("app.link.send({type: 'Keystroke', name: ''})")

    def start(self, title, *choices):
        """Start a game from Home, and return its match's id."""
        self.tap(f"{title} options", *choices)
        self.tap("Play", index=-1)
        return self.match_id

    def resume(self, match):
        """Open a match from Home. One with no move shows there only if it has a name."""
        match._store.rename(match.id, match.rules.info.title)
        self.go("Play")
        self.tap(f"Resume {match.rules.info.title}")
        assert self.match_id == match.id
        return match

    def point(self, x, y, board=0):
        """The window's pixel for a place on a board, whatever its zoom."""
        name = f"app.frame.layers[app.frame.screen].model.boards[{board}]"
        scale = self.app(f"app.frame.boards[{name}].scale")
        find = "(svg, at) => new DOMPoint(...at).matrixTransform(svg.getScreenCTM()).toJSON()"
        svg = self.page.locator(".stage > .board").nth(board)
        found = svg.evaluate(find, [x * scale, y * scale])
        return found["x"], found["y"]

    def touch(self, x, y, board=0):
        self.page.touchscreen.tap(*self.point(x, y, board))
        self.settle()

    def hold(self, x, y, board=0):
        """Rest a finger on a board that holds until the page has sent the hold, and lift it."""
        point = self.point(x, y, board)
        self.app(
            """{ const {send} = app.link; window.held = false;
              app.link.send = (it) => {
                if (it.gesture?.type === "Hold") [window.held, app.link.send] = [true, send];
                return send(it);
              } }"""
        )
        self.fingers("Start", point)
        self.until(lambda: self.page.evaluate("held"))
        self.fingers("End")
        self.settle()

    def fingers(self, kind, *points):
        """Send one touch event, such as "Start", "Move" or "End", with the fingers then down."""
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self._cdp.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        self.page.wait_for_timeout(20)

    def stroke(self, *points):
        for index, point in enumerate(points):
            self.fingers("Move" if index else "Start", point)
        self.fingers("End")
        self.settle()

    def set_hidden(self, hidden):
        """Headless Chromium never hides a page, so say that it has."""
        self.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
            }""",
            hidden,
        )
        self.settle()

"""A link for another device to open."""

from collections.abc import Iterator

from ludolog.present import models as m
from ludolog.present.navigator import Navigator


def only_here(link: str) -> bool:
    return link.startswith(("http://127.", "http://[::1]", "http://localhost:"))


def link_parts(app: Navigator, label: str, link: str, advice: str) -> Iterator[m.Part]:
    """Yield its QR code, what to do with it, and the link itself to type or to copy."""

    def copy() -> None:
        app.device.copy(link)
        app.toast("Copied the link.")

    yield m.QrCode(label, link)
    yield m.Paragraph(
        "Only this computer can open that link." if only_here(link) else advice, "note"
    )
    button = m.icon_button("copy-link", "Copy the link", copy, "content-copy")
    yield m.Section([m.Paragraph(link), button], flow="row")

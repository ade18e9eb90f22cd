"""What a picture's file must be like."""

from io import BytesIO

import pytest
from PIL import Image

from ludolog.base.errors import PluginError
from ludolog.drawing.images import MAX_BYTES, MAX_SIDE, decoded, image_file, pixels


def encoded(image, format, **options):
    image.save(out := BytesIO(), format, **options)
    return out.getvalue()


RAMP = Image.linear_gradient("L").resize((30, 20))
PNG, JPEG = encoded(RAMP, "png"), encoded(RAMP, "jpeg")


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (None, "cannot be read"),
        (b"", "is neither a PNG nor a JPEG"),
        (encoded(RAMP, "gif"), "is neither a PNG nor a JPEG"),
        (PNG[:-40], "is damaged"),
        (PNG[:50] + b"??" + PNG[52:], "is damaged"),
        (JPEG[:100], "is damaged"),
        (JPEG[:-9], "is damaged"),
        (PNG + bytes(MAX_BYTES), "is over the limit of 2 MiB"),
        (encoded(Image.new("L", (MAX_SIDE + 1, 1)), "png"), "is 2049 by 1 pixels"),
        (encoded(Image.new("L", (1, MAX_SIDE + 1)), "jpeg"), "is 1 by 2049 pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_a_fault_that_names_no_folder(tmp_path, data, complaint):
    if data is not None:
        (tmp_path / "art.png").write_bytes(data)
    with pytest.raises(PluginError, match=rf"the picture art\.png {complaint}") as raised:
        decoded(tmp_path / "art.png")
    assert tmp_path.name not in str(raised.value)


@pytest.mark.parametrize(
    ("mode", "level", "format", "options"),
    [
        ("L", 128, "png", {}),
        ("I;16", 128 * 257, "png", {}),
        ("RGB", (128,) * 3, "jpeg", {"progressive": True}),
        ("CMYK", (0, 0, 0, 127), "jpeg", {}),
    ],
)
def test_each_kind_of_file_is_measured_and_decoded(tmp_path, mode, level, format, options):
    (path := tmp_path / "art").write_bytes(
        encoded(Image.new(mode, (9, 5), level), format, **options)
    )
    assert (image_file(path).kind, decoded(path).size) == (format, (9, 5))
    assert pixels(path, 2, 2).getpixel((0, 0)) == pytest.approx((128, 128, 128, 255), abs=2)

"""The player's own photo: what is kept of a file, and where it goes from there."""

import shutil
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image

from ludolog.api import LudologError
from ludolog.base.folders import Folders
from ludolog.host import Host, backup, photos
from ludolog.host.preferences import for_frames
from ludolog.matches.assets import Assets
from tests.command import as_json, ok, refused

RED, BLUE = (220, 30, 30), (30, 30, 220)


def snapshot(path, size):
    """Write a camera's file, which is red above blue once it is turned as its EXIF says."""
    picture, exif = Image.new("RGB", size, BLUE), Image.Exif()
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif.update({0x0112: 6, 0x010F: "secret camera"})
    picture.save(path, exif=exif, comment="secret words", icc_profile=b"secret profile")
    return path


@pytest.fixture
def small(tmp_path):
    return snapshot(tmp_path / "small.jpg", (90, 60))


@pytest.mark.parametrize("ending", ["jpg", "png", "webp"])
def test_a_photo_is_turned_scaled_down_and_stripped(tmp_path, ending):
    path = snapshot(tmp_path / f"photo.{ending}", (1500, 1000))
    stored = photos.read(path)
    assert b"secret" in path.read_bytes() and b"secret" not in b64decode(stored.jpeg)
    kept = Image.open(BytesIO(b64decode(stored.jpeg)))
    assert kept.size == (stored.width, stored.height) == (800, 1200) and not kept.getexif()
    assert kept.getpixel((400, 100)) == pytest.approx(RED, abs=6)
    assert kept.getpixel((400, 1100)) == pytest.approx(BLUE, abs=6)


def test_a_bad_file_is_refused_with_its_cause(small, tmp_path):
    (tmp_path / "words.jpg").write_text("hello")
    (tmp_path / "cut.jpg").write_bytes(small.read_bytes()[:-40])
    Image.new("1", (8000, 7000)).save(tmp_path / "vast.png")
    with (tmp_path / "long.jpg").open("wb") as file:
        file.truncate(photos.MAX_BYTES + 1)
    for name, cause in {
        "none.jpg": "There is no file",
        "words.jpg": "not a JPEG, PNG or WebP",
        "cut.jpg": "it is damaged",
        "vast.png": "too many pixels",
        "long.jpg": "over the limit of 64 MiB",
    }.items():
        with pytest.raises(LudologError, match=cause):
            photos.read(tmp_path / name)


def test_it_is_stored_once_and_outlives_the_cache(host, small):
    for _ in range(2):
        photos.keep(host, photos.read(small))
    (asset,) = Assets(host.library).listed("photo")
    assert host.library.log.length(asset.stream) == 1
    data = photos.current(host).source.read_bytes()
    shutil.rmtree(host.folders.cache)
    assert photos.current(host).source.read_bytes() == data


def test_a_backup_carries_the_photo_and_the_choice_of_it(host, small, tmp_path):
    ok("preferences", "sliding", "--photo", small)
    ok("backup", tmp_path / "all.ludolog")
    with Host(Folders.under(tmp_path / "other")) as other:
        backup.restore(other, tmp_path / "all.ludolog")
        shown = for_frames(other, other.rules("sliding"), helping=False)["picture"]
    assert shown.source.is_relative_to(other.folders.cache)
    assert shown.source.read_bytes() == photos.current(host).source.read_bytes()


@pytest.mark.parametrize("flaw", [{"jpeg": "aGVsbG8="}, {"width": 0}, {"height": "tall"}])
def test_what_is_no_photo_is_not_shown(host, flaw):
    Assets(host.library).add("photo", [{"jpeg": "/9j/AAAA", "width": 9, "height": 9, **flaw}])
    assert photos.current(host) is None


@pytest.mark.parametrize("format", ["svg", "html", "gif"])
def test_an_export_has_it_only_when_asked(host, small, tmp_path, format):
    def exported(*flags):
        ok("export", match, "--force", "-o", path := tmp_path / f"out.{format}", *flags)
        return path.read_bytes()

    match = host.new("sliding", seed=1).id
    plain = exported()
    ok("preferences", "sliding", "--photo", small)
    assert exported() == plain
    asked = exported("--photo")
    if format == "gif":
        colours = Image.open(BytesIO(asked)).convert("RGB").getcolors()
        assert sum(n for n, colour in colours if colour == pytest.approx(RED, abs=12)) > 10_000
    else:
        assert asked.count(b64encode(photos.current(host).source.read_bytes())) == 1


def test_the_command_line_sets_and_removes_it(host, small):
    assert "shows no photo" in refused("preferences", "sudoku", "--photo", small)
    assert "no option" in refused("preferences", "sliding", "--photo", small, "--set", "a=1")
    assert photos.current(host) is None
    assert as_json("preferences", "sliding", "--photo", small)["picture"] == "photo"
    path = photos.current(host).source
    ok("preferences", "sliding", "--remove-photo")
    assert photos.current(host) is None and not path.exists()
    assert for_frames(host, host.rules("sliding"), helping=False)["picture"] == "none"

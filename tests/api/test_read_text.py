import pytest

from ludolog.api import LudologError, read_text

UTFS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "a").write_bytes("Zoë\r\n1\xa02\r3".encode(encoding))
    assert read_text(path) == "Zoë\n1 2\n3"


@pytest.mark.parametrize(
    ("size", "cause"), [(10, "not a text file"), (2**31, "over the limit of 16 MiB")]
)
def test_binary_and_huge_files_are_refused(tmp_path, size, cause):
    with (tmp_path / "a").open("wb") as file:
        file.truncate(size)
    with pytest.raises(LudologError, match=cause):
        read_text(tmp_path / "a")


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "." * 81,
        "1\xa02\xa00\xa03\n",
        "1·3·············",
        "4…..8.5.3……….7",
        "# é\n1203",
        "# ÀÉÎÕÜ\n1203",
        '{"player": "€5"}',
        '<?xml version="1.0" encoding="ISO-8859-1"?><name>é</name>',
    ],
)
def test_a_short_text_that_is_no_prose_reads_right(tmp_path, text):
    for encoding in (*UTFS, "cp1252"):
        (path := tmp_path / encoding).write_bytes(text.encode(encoding))
        assert read_text(path) == text.replace("\xa0", " "), encoding


def test_a_title_in_another_code_page_leaves_the_puzzle_readable(tmp_path):
    (path := tmp_path / "a").write_bytes("# 数独の問題です、\n1203".encode("shift_jis"))
    assert read_text(path).endswith("\n1203")


@pytest.mark.parametrize(
    "data", ["1 2 0 3".encode("utf-16")[:-1], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"1 2 0 3\0"]
)
def test_a_cut_text_a_picture_and_a_stray_zero_are_refused(tmp_path, data):
    (path := tmp_path / "a").write_bytes(data)
    with pytest.raises(LudologError, match="not a text file"):
        read_text(path)

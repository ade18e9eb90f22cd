import io
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludolog.api import LudologError
from ludolog.host import savefile, upkeep
from ludolog_storage.chain import canonical, digest
from tests.host.toys import add, added


def exported(host):
    savefile.write(host.library, host.library.summaries(), out := io.BytesIO())
    return out.getvalue()


def results(host, data):
    return [arrival.result for arrival in savefile.import_file(host, data)]


@pytest.fixture
def save(toys):
    """Three matches, with every kind of event."""
    toys.settings.change(player="<b>=1+1[size=x]Zoë")
    match = add(toys.new("count"), 1, 2)
    match.bookmark("Zoë's")
    match.remove_bookmark(match.cursor)
    match.undo()
    match.mark_helped("hint")
    add(match, 3).clock.catch_up(5000)
    match.pause()
    add(toys.new("dice"), 1)
    add(toys.new("count", {"goal": 6}), 3, 3)
    return exported(toys)


def rechained(save, change):
    """Edit the last match's events, and hash them again as a careful forger would."""
    lines = [json.loads(line) for line in save.splitlines()]
    start = max(index for index, line in enumerate(lines) if "head" in line)
    events, head = lines[start + 1 :], ""
    change(events)
    for seq, event in enumerate(events):
        fields = event["kind"], canonical(event["payload"]), event["at"], event["clock"]
        event.update(seq=seq, hash=(head := digest(head, seq, *fields)))
    lines[start].update(events=len(events), head=head)
    return "".join(json.dumps(line) + "\n" for line in lines[: start + 1] + events).encode()


def test_a_round_trip_gives_the_same_bytes_and_ids(toys, elsewhere, save):
    assert results(elsewhere, save) == ["new"] * 3
    assert exported(elsewhere) == save
    assert elsewhere.library.ids() == toys.library.ids()
    assert {match.unranked for match in elsewhere.library.summaries()} == {"it was imported"}
    assert not any(verdict.fault for verdict in upkeep.verify(elsewhere))


def test_importing_twice_changes_nothing(toys, save):
    before = toys.library.summaries(), toys.library.log.streams()
    assert results(toys, save + save) == ["unchanged"] * 6
    assert (toys.library.summaries(), toys.library.log.streams()) == before


def test_a_longer_copy_extends_and_a_diverged_one_is_kept_apart(toys, elsewhere):
    match = add(toys.new("count"), 1)
    results(elsewhere, short := exported(toys))
    add(elsewhere.open(match.id), 2)
    assert results(toys, exported(elsewhere)) == ["extended"]
    assert results(toys, short) == ["unchanged"]
    assert toys.open(match.id).unranked
    add(toys.open(match.id), 1)
    add(elsewhere.open(match.id), 3)
    ((other, result),) = savefile.import_file(toys, exported(elsewhere))
    assert result == "diverged"
    assert (added(toys.open(match.id)), added(toys.open(other))) == ((1, 2, 1), (1, 2, 3))
    add(elsewhere.open(match.id), 3)
    assert savefile.import_file(toys, exported(elsewhere)) == [(other, "extended")]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n" + text.replace("\n", " \n\n\t")).encode(),
        lambda text: text.rstrip().encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: "\n".join(
            json.dumps(json.loads(line), ensure_ascii=False, sort_keys=True)
            for line in text.splitlines()
        ).encode(),
    ],
)
def test_a_resaved_file_imports(elsewhere, save, resave, tmp_path):
    (path := tmp_path / "saved.txt").write_bytes(resave(save.decode()))
    assert savefile.is_save_file(path)
    results(elsewhere, path)
    assert exported(elsewhere) == save


def test_a_file_cut_anywhere_is_refused_whole(elsewhere, save):
    ends = [index + 1 for index, byte in enumerate(save[:-1]) if byte == 10]
    for end in [*ends, *range(12, len(save) - 1, 97)]:
        with pytest.raises(savefile.BadSave, match="cut off"):
            results(elsewhere, save[:end])
    assert elsewhere.library.ids() == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"1 2 3\n", "not a Ludolog save file"),
        (b"[" * 100_000, "not a Ludolog save file"),
        (b"\xff\xfe\x00\xd8", "not a Ludolog save file"),
        (b"x" * (savefile.MAX_LINE + 1), "over a limit"),
        (b'{"format":"ludolog","version":2}', "newer Ludolog"),
        (b'{"format":"ludolog","version":1,"matches":1}\n{"events":99999999999}\n', "cut off"),
    ],
    ids=range(7),
)
def test_other_files_are_named_for_what_they_are(host, data, cause):
    with pytest.raises(savefile.BadSave, match=cause):
        results(host, data)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda events: events[1]["payload"]["data"].update(amount=4), "Add 1, 2 or 3"),
        (lambda events: events[1]["payload"]["data"].update(amount="3"), "expected int"),
        (lambda events: events[1]["payload"].update(parent=5), "no position 5"),
        (lambda events: events[1]["payload"].update(seat=-1), "out of turn"),
        (lambda events: events[1].update(kind="teleported"), "newer Ludolog"),
        (lambda events: events.pop(2), "outcome does not follow"),
        (lambda events: events.append(dict(events[1])), "after the end"),
    ],
)
def test_a_sound_chain_of_wrong_events_is_refused(elsewhere, save, change, cause):
    with pytest.raises(savefile.BadSave, match=cause):
        results(elsewhere, rechained(save, change))
    assert elsewhere.library.ids() == []


def test_a_changed_byte_is_refused_or_harmless(elsewhere, save):
    rng, whole = Random(1), [saved.events for saved in savefile.read(elsewhere, save)]
    refusals = 0
    for _ in range(600):
        data = bytearray(save)
        data[rng.randrange(len(data))] = rng.choice(b'019az"{}[],:-\n\0\xff\\')
        try:
            assert [saved.events for saved in savefile.read(elsewhere, bytes(data))] == whole
        except savefile.BadSave:
            refusals += 1
    assert refusals > 500


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from([0.5, "", "\0", "\ud800", "add"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@pytest.mark.slow
def test_any_payload_gives_only_our_own_errors(elsewhere, save):
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    @given(st.lists(st.tuples(st.integers(0, 999), JUNK), min_size=8, max_size=8))
    def attempt(edits):
        for index, junk in edits:

            def change(events, index=index, junk=junk):
                spots = [spot for event in events for spot in places(event["payload"])]
                spots += [(event, "payload") for event in events]
                holder, key = spots[index % len(spots)]
                holder[key] = junk

            try:
                arrivals = savefile.import_file(elsewhere, rechained(save, change))
            except LudologError:
                continue
            assert elsewhere.library.find(arrivals[-1].id).events == 4

    attempt()
    assert not any(verdict.fault for verdict in upkeep.verify(elsewhere))


def test_a_match_imports_and_exports_without_its_plugin(elsewhere, save):
    elsewhere.rediscover()
    results(elsewhere, save)
    assert exported(elsewhere) == save


def test_both_databases_hold_the_same_matches(save, database_url, elsewhere):
    elsewhere.database = database_url
    results(elsewhere, save)
    first = elsewhere.library.summaries(game="dice", finished=False, archived=False)[0]
    assert exported(elsewhere) == save
    add(elsewhere.open(first.id[:8]), 2).undo()
    elsewhere.library.archive(first.id)
    assert elsewhere.library.count(archived=True) == 1
    assert not any(verdict.fault for verdict in upkeep.verify(elsewhere))

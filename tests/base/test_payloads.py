import pytest

from ludolog.base.payloads import typed


@pytest.mark.parametrize("data", ["ab", {"a": 1, "b": 2}])
@pytest.mark.parametrize("kind", [tuple[str, ...], tuple[str, str], list[str], frozenset[str]])
def test_only_a_list_is_read_as_a_collection(kind, data):
    assert typed(["a", "b"], kind) == kind("ab")
    with pytest.raises(ValueError, match="expected a list"):
        typed(data, kind)
    with pytest.raises(ValueError, match="expected a list"):
        typed([data], list[kind])


def test_a_pair_has_two_values_each_of_its_own_kind():
    assert typed(["a", 1], tuple[str, int]) == ("a", 1)
    with pytest.raises(ValueError, match="expected 2 values, found 1"):
        typed(["a"], tuple[str, int])
    with pytest.raises(ValueError, match="expected int"):
        typed(["a", "1"], tuple[str, int])

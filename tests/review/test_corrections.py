import json
import random

import pytest

from kraken_readorder import InputError, SettingsError, corrections

HEAD = '{"format": "kraken-readorder corrections", "version": 1, "pages": '


def write(path, pages):
    path.write_text(HEAD + (pages if isinstance(pages, str) else json.dumps(pages)) + "}", "utf-8")
    return path


def test_pins_are_found_by_page_name(tmp_path):
    held = corrections.load(write(tmp_path / "c.json", {"book/1.xml": {"a": "b", "b": None, "c": None}, "2.xml": {}}))
    assert held.pins_for("book/1.xml") == {"a": "b", "b": None, "c": None}
    assert held.pins_for("1.xml") == held.pins_for("2.xml") == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_is_read(tmp_path, encoding):
    path = tmp_path / "c.json"
    path.write_text(HEAD + '{"é.xml": {"a": "b"}}}', encoding)
    assert corrections.load(path).pins_for("é.xml") == {"a": "b"}


def test_files_merge_unless_they_contradict_each_other(tmp_path):
    first = write(tmp_path / "first.json", {"1.xml": {"a": "b"}})
    second = write(tmp_path / "second.json", {"1.xml": {"a": "b", "b": "c"}, "2.xml": {"a": None}})
    assert corrections.load(first, second).pages == {"1.xml": {"a": "b", "b": "c"}, "2.xml": {"a": None}}
    for pins, cause in (({"a": "c"}, "pinned differently"), ({"c": "b"}, "two lines"), ({"b": "a"}, "loop back")):
        held = corrections.load(first, write(second, {"1.xml": pins, "2.xml": {"a": None}}))
        assert held.pins_for("2.xml") == {"a": None}
        with pytest.raises(InputError, match=f"first.json and .*second.json .* page '1.xml': .*{cause}"):
            held.pins_for("1.xml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "broken JSON"),
        (HEAD + '{"1.xml": {"a": "b"', "broken JSON"),
        ("[" * 100_000, "broken JSON"),
        ("<PcGts/>", "broken JSON"),
        ("[]", "not a corrections file"),
        ('{"pages": {}}', "not a corrections file"),
        (HEAD.replace("1", "2") + "{}}", '"version" is not 1'),
        (HEAD.replace("1", "9" * 5000) + "{}}", '"version" is not 1'),
        (HEAD + "[]}", '"pages" must map'),
        (HEAD + '{"1.xml": ["a", "b"]}}', "must map"),
        (HEAD + '{"1.xml": {"a": 3}}}', "must map"),
        (HEAD + '{"1.xml": {"a": "b", "a": null}}}', "'a' is given twice"),
        (HEAD + '{"1.xml": {"a": "b"}, "1.xml": {"c": "d"}}}', "'1.xml' is given twice"),
        (HEAD + '{"1.xml": {"a": "c", "b": "c"}}}', "'a' and 'b'"),
        (HEAD + '{"1.xml": {"a": "a"}}}', "loop back"),
        (HEAD + '{"one\\ntwo.xml": {"x": "y", "a": "b", "b": "c", "c": "a"}}}', "loop back to the line 'a'"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "c.json"
    path.write_text(content)
    with pytest.raises(SettingsError, match=cause) as caught:
        corrections.load(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert "\n" not in str(caught.value)


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    path = tmp_path / "c.json"
    with pytest.raises(SettingsError, match="cannot read"):
        corrections.load(path)
    with path.open("wb") as file:
        file.truncate(corrections.MAX_BYTES + 1)
    with pytest.raises(SettingsError, match="at most 32 MiB"):
        corrections.load(path)


def test_exactly_the_pins_that_form_chains_are_accepted(tmp_path):
    rng = random.Random(1)
    for _ in range(300):
        pins = {line: rng.choice([*"abcde", None]) for line in rng.sample("abcde", rng.randint(1, 5))}
        targets = [after for after in pins.values() if after]
        reached = set(pins)
        for _ in range(5):
            reached = {pins.get(line) for line in reached} - {None}
        path = write(tmp_path / "c.json", {"1.xml": pins})
        if len(set(targets)) == len(targets) and not reached:
            assert corrections.load(path).pins_for("1.xml") == pins
        else:
            with pytest.raises(SettingsError):
                corrections.load(path)

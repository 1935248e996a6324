"""However an ordinary page was saved, every command treats it as it does the clean one."""

import json
import re
import unicodedata
from pathlib import Path

import pytest
from cli.command_line import invoke, reorder
from formats import support as s

COORDINATES = re.compile(r'\b(points|POINTS|BASELINE|HPOS|VPOS|WIDTH|HEIGHT)="([^"]*)"')


def placed(scale=1, shift=0):
    def attribute(found):
        offset = 0 if found[1] in ("WIDTH", "HEIGHT") else shift
        moved = re.sub(r"\d+", lambda number: f"{int(number[0]) * scale + offset:.4f}", found[2])
        return f'{found[1]}="{moved}"'

    return lambda text: COORDINATES.sub(attribute, text)


def in_unit(unit, scale):
    return lambda text: placed(scale)(text).replace(">pixel<", f">{unit}<")


def swap(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.DOTALL)


def words(found):
    inside = (f'<Word id="w{found.start()}_{n}">{s.COORDS}{s.equiv(w)}</Word>' for n, w in enumerate(found[1].split()))
    return "".join(inside) + found[2]


def strings(found):
    return "<SP/>".join(f'<String CONTENT="{word}"/>' for word in found[1].split())


LINE_TEXT = r"<TextEquiv><Unicode>([^<]*)</Unicode></TextEquiv>(\s*</TextLine>)"
GROUPS = (
    '<ReadingOrder><OrderedGroup id="g"><OrderedGroupIndexed id="h" index="0">'
    '<RegionRefIndexed index="0" regionRef="gone"/><RegionRefIndexed index="1" regionRef="folio"/>'
    '</OrderedGroupIndexed><UnorderedGroupIndexed id="i" index="1"><RegionRef regionRef="header"/>'
    "</UnorderedGroupIndexed></OrderedGroup></ReadingOrder>"
)
ANY = {
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "floats": placed(0.37),
    "negative": placed(shift=-700),
}
PAGE = {
    "words only": swap(LINE_TEXT, words),
    "several TextEquivs": swap(LINE_TEXT, s.equiv("x", ' index="2"') + s.equiv(r"\1", ' index="1"') + r"\2"),
    "nested regions": swap("<TextRegion.*</TextRegion>", rf'<TextRegion id="outer">{s.COORDS}\g<0></TextRegion>'),
    "nested groups and dangling references": swap("<Page [^>]*>", r"\g<0>" + GROUPS),
}
ALTO = {
    "mm10": in_unit("mm10", 254 / 300),
    "inch1200": in_unit("inch1200", 4),
    "single-number BASELINE": swap(r'BASELINE="\d+ (\d+)[^"]*"', r'BASELINE="\1"'),
    "a String for each word": swap(r'<String CONTENT="([^"]*)"[^>]*>', strings),
    "HYP": swap(r'-"( [^>]*/>)', r'"\1<HYP CONTENT="-"/>'),
    "HYP after a space": swap(r'-"( [^>]*/>)', r'"\1<SP/><HYP CONTENT="-"/>'),
    "HYP besides the hyphen": swap(r'-"( [^>]*/>)', r'\g<0><HYP CONTENT="-"/>'),
    "margins": swap(r'(<PrintSpace[^>]*>)(\s*<TextBlock ID="folio".*?</TextBlock>)', r"<TopMargin>\2</TopMargin>\1"),
    "ComposedBlock": swap("<TextBlock.*</TextBlock>", r'<ComposedBlock ID="outer">\g<0></ComposedBlock>'),
    "dangling references": swap('<TextBlock (ID="[^"]*") TAGREFS="', r'<TextBlock \1 IDNEXT="gone" TAGREFS="lost '),
}
FORMS = {
    f"{name} {form}": (name, change)
    for name, own in (("columns.xml", PAGE), ("alto.xml", ALTO))
    for form, change in (ANY | own).items()
}


def sample(samples, name):
    return (samples / name).read_text("utf-8").replace("the", "thé").replace("now kept", "now kept-")


def streams_after_every_command(folder, data):
    source = Path(folder, "in", "my page.XML")
    source.parent.mkdir(parents=True)
    source.write_bytes(data)
    results = [
        reorder(source, "-o", f"{folder}/out/"),
        invoke("restore", f"{folder}/out", "-o", f"{folder}/back"),
        invoke("report", f"{folder}/out", "-o", f"{folder}/report"),
        invoke("evaluate", f"{folder}/out", "--corrected", "--method", "layout", "--kraken-max-lines", 0, "--json"),
        invoke("text", f"{folder}/out", "--json"),
    ]
    assert [result.exit_code for result in results] == [0] * 5
    assert source.read_bytes() == data
    assert s.canonical(Path(folder, "back", source.name).read_bytes()) == s.canonical(data)
    assert json.loads(results[3].stdout)["methods"]["layout"]["links"] == 100
    (page,) = json.loads(results[4].stdout)["pages"]
    return [
        (stream["role"], [unicodedata.normalize("NFC", line["text"]) for line in stream["lines"]])
        for stream in page["streams"]
    ]


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_a_page_does_not_change_its_streams(samples, form):
    name, change = FORMS[form]
    clean = sample(samples, name)
    assert change(clean) != clean
    found = streams_after_every_command("changed", change(clean).encode())
    assert found == streams_after_every_command("clean", clean.encode())


def test_each_page_of_an_alto_file_is_ordered_as_on_its_own(samples):
    clean = sample(samples, "alto.xml")
    twice = swap("<Page .*</Page>", lambda page: page[0] + page[0].replace(' ID="', ' ID="second_'))(clean)
    found = streams_after_every_command("twice", twice.encode())
    assert found == 2 * streams_after_every_command("clean", clean.encode())

"""Valid PAGE and ALTO files with every structure that limits how lines and regions may move."""

import itertools
import random
import re

from formats import support as s
from lxml import etree


def random_file(seed):
    rng = random.Random(seed)
    data = (_page if seed % 2 else _alto)(rng, itertools.count())
    root = etree.fromstring(data)
    for element in rng.sample(list(root.iterdescendants()), 4):
        element.addprevious(etree.Comment(" a remark "))
    if rng.random() < 0.7:
        etree.indent(root, rng.choice(("  ", "\t")))
    data = etree.tostring(root)
    if rng.random() < 0.2:
        data = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", data).replace(b"xmlns=", b"xmlns:x=")
    return data


def _page(rng, count):
    version = rng.choice(s.PAGE_VERSIONS)
    names = []

    def custom():
        index = f"readingOrder {{index:{rng.randrange(9)};}}"
        value = rng.choice(
            ("", "", index, f"{index} structure {{type:a;}}", f"structure {{type:b;}} {index}", "free text")
        )
        return f' custom="{value}"' if value else ""

    def line(name):
        index = f' index="{rng.randrange(9)}"' if version >= "2018" and rng.random() < 0.3 else ""
        word = f'<Word id="w{name}">{s.COORDS}{s.equiv("text")}</Word>' * rng.randint(0, 1)
        return s.line(name, custom() + index, word + s.equiv(f"text {name}"))

    def region(depth):
        names.append(name := f"r{next(count)}")
        kind = rng.choices(("Text", "Image", "Table"), (8, 1, 1))[0]
        inside = rng.randint(1, 3) if depth < 2 and (kind == "Table" or rng.random() < 0.15) else 0
        nested = "".join(region(depth + 1) for _ in range(inside))
        if kind != "Text":
            return s.region(name, "", custom(), nested=nested, tag=kind + "Region")
        lines = [f"l{next(count):03}" for _ in range(rng.choice((0, 1, 3, 9)))]
        texts = [f"text {each}" for each in lines]
        text = rng.choice(("", "edited", " ".join(texts), "\n".join(texts), "\n".join(texts[::-1]) + "\n"))
        backwards = ' textLineOrder="bottom-to-top"' if version >= "2017" and rng.random() < 0.2 else ""
        return s.region(name, "", custom() + backwards, nested=nested + "".join(map(line, lines)), text=text)

    body = [region(0) for _ in range(rng.randint(1, 6))]
    head = s.reading_order(" ".join(rng.sample(names, rng.randint(1, len(names))))) * rng.randint(0, 1)
    metadata = rng.choice(("", "<Comments>theirs</Comments>", "<Comments/>"))
    return s.page(head, *body, version=version, metadata=metadata)


def _alto(rng, count):
    version = rng.choice(s.ALTO_VERSIONS)
    names = []
    linked = rng.random() < 0.4

    def block(depth):
        attributes = f' IDNEXT="{rng.choice(names)}"' if linked and names and rng.random() < 0.5 else ""
        names.append(name := f"b{next(count)}")
        kind = rng.choices(("TextBlock", "Illustration", "ComposedBlock"), (7, 1, 2 * (depth < 2)))[0]
        if kind == "ComposedBlock":
            nested = "".join(block(depth + 1) for _ in range(rng.randint(1, 3)))
            return s.block(name, "", attributes + rng.choice(("", ' TYPE="table"')), nested=nested, tag=kind)
        lines = rng.choice((0, 1, 3, 9)) * (kind == "TextBlock")
        nested = "".join(s.alto_line(f"l{next(count):03}", rng.random() < 0.9) for _ in range(lines))
        return s.block(name, "", attributes, nested=nested, tag=kind)

    pages = [
        s.alto_page(
            *(block(0) for _ in range(rng.randint(1, 4))), number=n, margin=block(0) if rng.random() < 0.3 else ""
        )
        for n in range(rng.choice((1, 1, 3)))
    ]
    head = '<Tags><OtherTag ID="t" LABEL="theirs"/></Tags>' * (version > "2-0" and rng.random() < 0.5)
    if version >= "4-3" and rng.random() < 0.7:
        chosen = rng.sample(names, rng.randint(1, len(names)))
        refs = "".join(f'<ElementRef ID="to_{name}" REF="{name}"/>' for name in chosen)
        head += f'<ReadingOrder><OrderedGroup ID="theirs">{refs}</OrderedGroup></ReadingOrder>'
    return s.alto(*pages, version=version, head=head, description=rng.random() < 0.9)

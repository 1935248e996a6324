"""Small files written by hand, random files, and ways to look into them without the code under test."""

import functools
import random
import re

from lxml import etree

from kraken_readorder import Order, Step, Stream, formats

PAGE_VERSIONS = ("2013", "2016", "2017", "2018", "2019", "2024")
ALTO_VERSIONS = ("2-0", "2-1", "3-0", "3-1", "4-0", "4-1", "4-2", "4-3", "4-4")
COORDS = '<Coords points="0,0 999,0 999,999 0,999"/>'
BOX = 'HPOS="0" VPOS="0" WIDTH="999" HEIGHT="999"'


def _top(name):
    return 10 * (sum(map(ord, name)) % 90)


def equiv(text, attributes=""):
    return f"<TextEquiv{attributes}><Unicode>{text}</Unicode></TextEquiv>"


def line(name, attributes="", inside=None):
    y = _top(name)
    shapes = f'<Coords points="10,{y} 500,{y} 500,{y + 9} 10,{y + 9}"/><Baseline points="10,{y + 8} 500,{y + 8}"/>'
    return f'<TextLine id="{name}"{attributes}>{shapes}{equiv(f"text {name}") if inside is None else inside}</TextLine>'


def region(name, lines="", attributes="", *, nested="", text=None, tag="TextRegion"):
    """`lines` are ids parted by spaces. The region's text is their joined text unless given."""
    text = "\n".join(f"text {each}" for each in lines.split()) if text is None else text
    inside = nested + "".join(map(line, lines.split())) + (equiv(text) if text else "")
    return f'<{tag} id="{name}"{attributes}>{COORDS}{inside}</{tag}>'


def reading_order(names):
    refs = "".join(f'<RegionRefIndexed index="{n}" regionRef="{name}"/>' for n, name in enumerate(names.split()))
    return f'<ReadingOrder><OrderedGroup id="theirs" caption="by an editor">{refs}</OrderedGroup></ReadingOrder>'


def page(*body, version="2019", attributes="", metadata=""):
    dates = "<Created>2020-01-01T00:00:00</Created><LastChange>2020-01-01T00:00:00</LastChange>"
    return (
        f'<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/{version}-07-15">'
        f"<Metadata><Creator>tests</Creator>{dates}{metadata}</Metadata>"
        f'<Page imageFilename="p.png" imageWidth="1000" imageHeight="1200"{attributes}>{"".join(body)}</Page></PcGts>'
    ).encode()


def alto_line(name, with_id=True):
    box = f'HPOS="10" VPOS="{_top(name)}" WIDTH="490" HEIGHT="9"'
    identity = f'ID="{name}" ' if with_id else ""
    words = f'<String CONTENT="text" {box}/><SP/><String CONTENT="{name}" {box}/>'
    return f'<TextLine {identity}{box} BASELINE="{_top(name) + 8}">{words}</TextLine>'


def block(name, lines="", attributes="", *, nested="", tag="TextBlock"):
    return f'<{tag} ID="{name}" {BOX}{attributes}>{nested}{"".join(map(alto_line, lines.split()))}</{tag}>'


def alto_page(*body, number=1, margin=""):
    spaces = (
        f"<TopMargin {BOX}>{margin}</TopMargin>" if margin else ""
    ) + f"<PrintSpace {BOX}>{''.join(body)}</PrintSpace>"
    return f'<Page ID="page{number}" PHYSICAL_IMG_NR="{number}" WIDTH="1000" HEIGHT="1200">{spaces}</Page>'


def alto(*pages, version="4-2", head="", description=True):
    namespace = f"http://www.loc.gov/standards/alto/ns-v{version[0]}#"
    location = f"{namespace} http://www.loc.gov/standards/alto/v{version[0]}/alto-{version}.xsd"
    about = "<Description><MeasurementUnit>pixel</MeasurementUnit></Description>" if description else ""
    return (
        f'<alto xmlns="{namespace}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
        f'xsi:schemaLocation="{location}">{about}{head}<Layout>{"".join(pages)}</Layout></alto>'
    ).encode()


def order(*streams):
    """The first stream is main text and the others are notes. Each is ids parted by spaces."""
    steps = (tuple(Step(name, 0.9) for name in stream.split()) for stream in streams)
    return Order(tuple(Stream("note" if n else "main", own) for n, own in enumerate(steps)), method="layout")


def random_order(lines, seed):
    """Anything from a few long stretches of the given lines to a complete shuffle, in up to four streams."""
    rng = random.Random(seed)
    names = sorted(line.id for line in lines)
    size = rng.choice((1, 2, 5, 20))
    stretches = [names[n : n + size] for n in range(0, len(names), size)]
    rng.shuffle(stretches)
    roles = ("main", "note", "gloss", "furniture")[: rng.randint(1, 4)]
    streams = {role: [] for role in roles}
    for stretch in stretches:
        steps = (Step(name, rng.random(), rng.choice([None, *names[:3]]), rng.choice((0, 0.25))) for name in stretch)
        streams[rng.choice(roles)].extend(steps)
    return Order(
        tuple(Stream(role, tuple(steps)) for role, steps in streams.items() if steps), "ltr", "semantic", "a/b", "c"
    )


def applied(data, *orders, keep_regions=False):
    document = formats.parse(data, "test.xml")
    changes = document.apply(orders, keep_regions)
    return document.to_bytes(), changes


def written(data, *streams, keep_regions=False):
    return applied(data, order(*streams), keep_regions=keep_regions)[0]


def shuffled(data, seed, keep_regions=False):
    pages = formats.parse(data, "test.xml").pages()
    return applied(data, *(random_order(each.lines, seed) for each in pages), keep_regions=keep_regions)


def restored(data):
    document = formats.parse(data, "test.xml")
    document.restore()
    return document.to_bytes()


def streams_of(data):
    orders = formats.parse(data, "test.xml").orders()
    return [" ".join(stream.lines) for each in orders for stream in each.streams]


def canonical(data):
    return etree.tostring(etree.fromstring(data).getroottree(), method="c14n")


def identity(element):
    return element.get("id") or element.get("ID")


def ids(data, *names):
    return [identity(element) for element in etree.fromstring(data).iter(*("{*}" + name for name in names))]


def find(data, name):
    """The element with this id, in bytes or in a parsed file."""
    root = etree.fromstring(data) if isinstance(data, bytes) else data
    (element,) = root.xpath("//*[@id=$name or @ID=$name]", name=name)
    return element


def held(data):
    """Each region that has lines, with their ids, in the order of the file."""
    result = {}
    for element in etree.fromstring(data).iter("{*}TextLine"):
        result.setdefault(identity(element.getparent()), []).append(identity(element))
    return {name: " ".join(lines) for name, lines in result.items()}


def groups(data):
    found = etree.fromstring(data).iter("{*}OrderedGroup")
    return [" ".join(ref.get("regionRef") or ref.get("REF") for ref in group.iterchildren("{*}*")) for group in found]


def region_text(data, name):
    return find(data, name).findtext("{*}TextEquiv/{*}Unicode")


def dangling(data):
    root = etree.fromstring(data)
    references = {ref for value in root.xpath("//@regionRef|//@REF|//@IDNEXT|//@TAGREFS") for ref in value.split()}
    return references - set(root.xpath("//@id|//@ID"))


def line_contents(data):
    """Every line as XML, but for the attributes that state its place."""
    result = []
    for element in etree.fromstring(data).iter("{*}TextLine"):
        attributes = {
            key: value for key, value in element.items() if key != "index" and not value.startswith("readorder_")
        }
        attributes["custom"] = re.sub(r"readingOrder \{.*?\}", "", attributes.get("custom", "")).split()
        result.append(repr((sorted(attributes.items()), [etree.tostring(child) for child in element])))
    return sorted(result)


@functools.cache
def _schema(path):
    class Local(etree.Resolver):
        def resolve(self, url, _, context):
            return self.resolve_filename(str(path.parent / "xlink.xsd"), context) if "xlink" in url else None

    parser = etree.XMLParser()
    parser.resolvers.add(Local())
    return etree.XMLSchema(etree.parse(str(path), parser))


def schema_errors(data, shared):
    """Against the version that the file names."""
    root = etree.fromstring(data)
    if found := re.search(r"pagecontent/([\d-]+)", root.tag):
        path = f"page/pagecontent-{found[1]}.xsd"
    else:
        path = "alto/" + re.search(r"alto-\d-\d\.xsd", " ".join(root.attrib.values()))[0]
    schema = _schema(shared / "schemas" / path)
    schema.validate(root)
    return [error.message for error in schema.error_log]

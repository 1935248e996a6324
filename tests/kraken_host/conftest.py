"""A small page image, and models small enough to take it through the real kraken in seconds.

+---------------------------------+
|            main main main main  |     One region holds both texts.
|  note      main main main main  |     Kraken reads the note first.
|  note      main main main main  |
|            main main main main  |
+---------------------------------+
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree

MAIN = [
    "The ferry left the northern bank at dawn, and",
    "the keeper counted every cart that came down",
    "to the water. He wrote their numbers in a book",
    "which nobody was allowed to open, and when",
    "the evening bell had rung he carried it home",
    "under his coat, along the path by the old mill,",
    "where his daughter waited for him with a lamp",
    "and asked how many had crossed on that day.",
]
NOTE = ["This book", "was lost in", "a flood."]


def draw_page(marked):
    """With `marked`, baselines are red and the region is tinted, which is all that the tiny segmenter sees."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (680, 640), "white")
    draw = ImageDraw.Draw(image)
    if marked:
        draw.rectangle((10, 30, 670, 400), fill=(255, 255, 200))
    for lines, x, top, size, step in ((MAIN, 190, 80, 21, 40), (NOTE, 25, 165, 17, 30)):
        font = ImageFont.load_default(size)
        for row, text in enumerate(lines):
            y = top + row * step
            draw.text((x, y), text, "black", font, anchor="ls")
            if marked:
                draw.line((x, y + 2, x + draw.textlength(text, font), y + 2), "red", 4)
    return image if marked else image.convert("L").point(lambda value: 255 * (value > 160)).convert("1")


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    """A folder with page.png for `segment -i segmenter`, boxes.png for the box segmenter, and recognizers."""
    import torch
    from kraken.lib.vgsl import TorchVGSLModel
    from kraken.models import write_safetensors

    folder = tmp_path_factory.mktemp("kit")
    draw_page(marked=True).save(folder / "page.png")
    draw_page(marked=False).save(folder / "boxes.png")

    classes = {"aux": {"_start_separator": 0, "_end_separator": 1}, "baselines": {"default": 2}, "regions": {"text": 3}}
    segmenter = TorchVGSLModel(vgsl="[1,0,0,3 O2l4]", model_type=["segmentation"], class_mapping=classes)
    weight, bias = segmenter.parameters()  # over the inverted red, green and blue of a pixel
    weight.data = torch.tensor([[0.0, 0, 0], [0, 0, 0], [-40, 40, 0], [0, 0, 100]]).reshape(weight.shape)
    bias.data = torch.tensor([-10.0, -10, -20, -10])
    write_safetensors([segmenter], folder / "segmenter.safetensors")

    for name, letters in (("recognizer", "aeilnrt"), ("arabic", "ابتسلمن"), ("chinese", "天地玄黃宇宙洪")):
        torch.manual_seed(0)  # untrained, it reads each line as some string of nonsense
        recognizer = TorchVGSLModel(
            vgsl="[1,24,0,1 Mp1,8 S1(1x24)1,3 O1c8]",
            model_type=["recognition"],
            seg_type="baselines",
            legacy_polygons=False,
            codec={letter: [label] for label, letter in enumerate(letters, 1)},
        )
        weight, bias = recognizer.parameters()
        weight.data, bias.data = torch.randn_like(weight), torch.zeros_like(bias)
        weight.data -= weight.data.mean(dim=1, keepdim=True)
        write_safetensors([recognizer], folder / f"{name}.safetensors")
    return folder


@pytest.fixture
def folder(kit, tmp_path, monkeypatch):
    """A working directory that holds the kit."""
    shutil.copytree(kit, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def executable():
    """Run the installed `kraken` with a command line that has no spaces in its words."""

    def run(line, cwd=None):
        command = [Path(sys.executable).with_name("kraken"), *line.split()]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)

    return run


@pytest.fixture(scope="session")
def kraken():
    """The same command in this process, which saves its start-up and lets a test change what it finds."""
    from click.testing import CliRunner
    from kraken.kraken import cli

    return lambda line: CliRunner().invoke(cli, line.split(), catch_exceptions=False)


@pytest.fixture
def validate(shared):
    """Check PAGE or ALTO against the schema that kraken writes it for."""
    schemas = shared / "schemas"

    class LocalXlink(etree.Resolver):
        def resolve(self, url, public_id, context):
            return self.resolve_filename(str(schemas / "alto/xlink.xsd"), context) if "xlink" in url else None

    parser = etree.XMLParser()
    parser.resolvers.add(LocalXlink())

    def check(data):
        root = etree.fromstring(data)
        name = "alto/alto-4-3.xsd" if root.tag.endswith("alto") else "page/pagecontent-2019-07-15.xsd"
        etree.XMLSchema(etree.parse(schemas / name, parser)).assertValid(root)

    return check

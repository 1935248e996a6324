from click.testing import CliRunner

from kraken_readorder import Orderer, Settings, formats
from kraken_readorder.training.build import build


def test_the_model_is_rebuilt_from_a_corpus_folder(shared, samples, tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "letters.jsonl.gz").symlink_to(shared / "corpus" / "ehri-english.jsonl.gz")
    arguments = [tmp_path / "corpus", shared / "text", "-o", tmp_path / "model.npz", "--effort", 0.012]
    CliRunner().invoke(build, list(map(str, arguments)), catch_exceptions=False)
    page = formats.load(samples / "columns.xml").pages()[0]
    order = Orderer(Settings(method="layout", profile=tmp_path / "model.npz")).order(page)
    assert len(order.streams[0].lines) > len(page.lines) / 4

"""`kraken-readorder evaluate`."""

from __future__ import annotations

import json
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kraken_readorder.errors import InputError
from kraken_readorder.messages import note, printable
from kraken_readorder.options import setting_options
from kraken_readorder.settings import METHODS, Method, Settings

if TYPE_CHECKING:
    from kraken_readorder.evaluation import Evaluation, Score


@click.command()
@click.argument("truth", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--method",
    "methods",
    type=click.Choice(METHODS),
    multiple=True,
    default=("semantic", "layout"),
    show_default=True,
    help="A method to measure. Repeat it for several.",
)
@click.option(
    "--kraken-max-lines",
    type=click.IntRange(0),
    default=400,
    show_default=True,
    help="Kraken's own order, which takes cubic time, skips pages with more lines in one region. 0 leaves it out.",
)
@click.option("--corrected", is_flag=True, help="Take all of our own order as right, not only what a person decided.")
@click.option("--worst", type=click.IntRange(0), default=5, show_default=True, help="Pages to name for each method.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the missed links of the worst pages.")
@setting_options(without=("method",))
def evaluate(
    truth: tuple[Path, ...],
    methods: tuple[Method, ...],
    kraken_max_lines: int,
    corrected: bool,
    worst: int,
    as_json: bool,
    **settings: Any,
) -> None:
    """Measure methods against pages whose order is correct."""
    from kraken_readorder.batch.context import neighbours_among, texts_of, uses_context
    from kraken_readorder.batch.inputs import iter_pages
    from kraken_readorder.cli.pages import read_pages
    from kraken_readorder.evaluation import Evaluation

    chosen = [Settings(method=method, **settings) for method in methods]
    evaluation = Evaluation(chosen, kraken_max_lines if find_spec("kraken") else 0, corrected)
    neighbours = neighbours_among(dict.fromkeys(file for file, _ in iter_pages(truth)))

    def add(file: Path, _name: str) -> None:
        context = texts_of(neighbours(file)) if any(map(uses_context, chosen)) else []
        evaluation.add(file, [text.lines for text in context])

    failed = read_pages(truth, add)
    unchecked = f"{evaluation.undecided:,} page(s) in our own order, which nobody checked; --corrected counts them"
    if evaluation.scores[methods[0]]:
        results = _results(evaluation, worst, list(map(str, failed)))
        click.echo(json.dumps(results, indent=1) if as_json else "\n".join(_table(results)))
        if evaluation.undecided:
            note(f"left out {unchecked}")
    elif not failed:
        cause = (
            f"there are only {unchecked}" if evaluation.undecided else "no page has two lines that follow each other"
        )
        raise InputError(f"nothing to measure: {cause}")
    if failed:
        raise click.exceptions.Exit(InputError.exit_status)


def _results(evaluation: Evaluation, worst: int, failed: list[str]) -> dict[str, Any]:
    from kraken_readorder.evaluation import summarise

    def figures(scores: list[Score]) -> dict[str, Any]:
        counts = {"page_count": len(scores), "link_count": sum(page.links for page in scores)}
        return {**asdict(summarise(scores)), **counts, "missed_count": sum(len(page.missed) for page in scores)}

    methods = {
        method: {
            **figures(list(pages.values())),
            "worst": [
                {"page": name, "link_count": page.links, "missed": page.missed}
                for name, page in evaluation.worst(method, worst)
            ],
        }
        for method, pages in evaluation.scores.items()
    }
    results = {"version": 1, "methods": methods, "without_links": evaluation.without_links, "failed": failed}
    common = evaluation.scores.get("kraken")
    if common and any(len(pages) > len(common) for pages in evaluation.scores.values()):
        results["on_kraken_pages"] = {
            method: figures([pages[name] for name in common]) for method, pages in evaluation.scores.items()
        }
    return results


def _table(results: dict[str, Any]) -> list[str]:
    def rows(methods: dict[str, Any]) -> list[str]:
        lines = ["method      links %  pages %  streams %   missed  of links  on pages"]
        for method, row in methods.items():
            links, pages, streams = ("-" if row[k] is None else f"{row[k]:.2f}" for k in ("links", "pages", "streams"))
            counts = f"{row['missed_count']:9}{row['link_count']:10}{row['page_count']:10}"
            lines.append(f"{method:10}{links:>9}{pages:>9}{streams:>11}{counts}")
        return lines

    methods = results["methods"]
    lines = rows(methods)
    if len({row["page_count"] for row in methods.values()}) > 1:
        lines += ["", "Kraken skipped the pages past --kraken-max-lines."]
    if "on_kraken_pages" in results:
        lines += ["On the others:", *rows(results["on_kraken_pages"])]
    if results["without_links"]:
        lines += ["", f"Pages left out because they hold no link: {results['without_links']}"]
    for method, row in methods.items():
        if row["worst"]:
            lines += ["", f"Worst pages for {method}, with links missed:"]
            lines += [
                f"{len(page['missed']):6} of {page['link_count']:<6}{printable(page['page'])}" for page in row["worst"]
            ]
    return lines

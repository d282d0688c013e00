"""The manual says what the product does."""

import re
import shlex
from pathlib import Path

import click
import pytest

from casino_trainer.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            yield pytest.param(block, id=page.name)


def commands(group, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from (
            commands(command, (*path, name)) if isinstance(command, click.Group) else [" ".join((*path, name))]
        )


@pytest.mark.parametrize("block", list(blocks("console")))
def test_each_example_prints_what_is_shown(cli, block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in block.split("$ casino-trainer ")[1:]:
        command, *shown = example.splitlines()
        result = cli(*shlex.split(command))
        printed = [line.split() for line in result.stdout.splitlines()]
        assert result.exit_code == 0
        assert [line for line in shown if line.strip() not in ("", "...") and line.split() not in printed] == []


@pytest.mark.parametrize("block", [block for block in blocks("python") if block.values[0].startswith("from ")])
def test_each_python_example_runs(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(block, names)
    assert len(names) > 1


def test_every_command_is_documented():
    page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    assert [command for command in commands(main) if f"`{command}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8")

import sys

import pytest
from hypothesis import settings

from pukeko.cli import main

settings.register_profile("quick", max_examples=100, derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=20_000, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Try every table on every member.")


@pytest.fixture
def command(capsys, monkeypatch):
    """Run `pukeko`, and give what it printed. With `fails=True`, give its message instead."""

    def run(*words, fails=False):
        monkeypatch.setattr(sys, "argv", ["pukeko", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert bool(stop.value.code) == fails, f"{stop.value.code}\n{printed.err}"
        run.errors = printed.err
        return f"{stop.value.code}\n{printed.err}".strip() if fails else printed.out

    return run

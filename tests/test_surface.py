"""What users' programs rely on stays, unless the changelog says how to upgrade."""

import re

import mypy.api
import pytest
import stubs
import surface

from pukeko.schemes.registry import PACKAGES


def test_nothing_promised_is_gone():
    assert surface.promised() <= surface.present()


def test_nothing_is_public_by_accident():
    assert surface.present() <= surface.listed(), "Make it private, or run tools/regenerate.py."


def test_fitted_names_are_read_from_the_code():
    assert "pukeko.functions.Logistic.n_iter_" in surface.present()


@pytest.mark.parametrize(
    ("entry", "recorded"),
    [
        ("- `Logistic.n_iter_` is gone. Upgrade: read `n_steps_`.", True),
        ("- `Logistic.n_iter_` is gone.", False),
        ("- `SMO.n_iter_` is gone. Upgrade: read `n_steps_`.\n- `Logistic` is faster.", False),
    ],
)
def test_a_break_needs_its_upgrade_step(entry, recorded):
    assert surface.is_recorded("pukeko.functions.Logistic.n_iter_", entry) is recorded


@pytest.mark.parametrize("package", PACKAGES)
def test_the_stubs_are_up_to_date(package):
    current = stubs.path_of(package).read_text("utf-8")
    assert current == stubs.text(package), "Run python tools/regenerate.py."


def test_a_type_checker_knows_the_parameters(tmp_path):
    program = tmp_path / "program.py"
    calls = ["J48(min_weight=3)", "J48(min_wait=3)", "J48(pruning='all')"]
    program.write_text("\n".join(["from pukeko.trees import J48", *calls]))
    report, *_ = mypy.api.run([str(program)])
    assert re.findall(r"program\.py:(\d+): error", report) == ["3", "4"]

"""What users' programs rely on stays, unless the changelog says how to upgrade."""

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


def test_a_type_checker_knows_the_parameters():
    program = "from pukeko.trees import J48\nJ48(min_weight=3)\nJ48(min_wait=3)\nJ48(pruning='all')"
    report, *_ = mypy.api.run(["-c", program, "--no-error-summary"])
    assert [line.split(":")[1] for line in report.splitlines() if ": error:" in line] == ["3", "4"]

import io
import time

from pukeko.cli import progress
from pukeko.core.runtime.progress import tracking


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_wait_and_the_steps_inside_it_are_shown_but_nothing_deeper(monkeypatch):
    monkeypatch.setattr("sys.stderr", screen := Terminal())
    monkeypatch.setattr(progress, "_MOMENT", 0)
    monkeypatch.setenv("TERM", "xterm")
    with (
        progress.showing_progress(),
        tracking("Training [a]"),
        tracking("Rounds", 2) as advance,
        tracking("Epochs", 5),
    ):
        advance()
        for _ in range(500):
            if "50%" not in screen.getvalue():
                time.sleep(0.01)
    shown = screen.getvalue()
    assert "Training [a]" in shown and "50%" in shown and "Epochs" not in shown


def test_a_moments_work_shows_nothing(monkeypatch):
    monkeypatch.setattr("sys.stderr", screen := Terminal())
    monkeypatch.setattr(progress, "_MOMENT", 60)
    with progress.showing_progress(), tracking("Reading"):
        pass
    assert not screen.getvalue()

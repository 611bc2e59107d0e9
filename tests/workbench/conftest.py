import shlex
import subprocess
import sys

import pytest


@pytest.fixture
def repeat(command, capsys):
    """Run a result's command line and its script, and give what each prints."""

    def run(command_line, script):
        printed = "".join(command(*shlex.split(line)[1:]) for line in command_line.split("\n"))
        exec(script, {})
        return printed, capsys.readouterr().out

    return run


@pytest.fixture(scope="module")
def serve():
    """Start the real command, and give its process and address."""
    started = []

    def start(folder, *words):
        flags = ["--port", "0", "--no-browser", "--folder", folder]
        words = [sys.executable, "-m", "pukeko", "workbench", *words, *flags]
        started.append(process := subprocess.Popen(words, stdout=subprocess.PIPE, text=True))
        return process, process.stdout.readline().strip()

    yield start
    for process in started:
        process.kill()
        process.communicate()

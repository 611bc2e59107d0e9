"""One Java process that cross-validates scheme after scheme."""

import json
import select
import subprocess
from pathlib import Path

import numpy as np

from pukeko.core.arrays import Floats

_START_SECONDS = 120
_JAVA = "java -Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.awt.headless=true"


class NoAnswer(Exception):
    """Weka refused, crashed or took too long."""


class LiveWeka:
    def __init__(self, jars: Path, seconds: float) -> None:
        self.jars, self.seconds = jars, seconds
        self._start()

    def has(self, name: str) -> bool:
        return self._ask(name, _START_SECONDS) == "true"

    def outputs(self, path: Path, target: str, folds: int, scheme: str) -> Floats:
        answer = self._ask(f"{path}\t{target}\t{folds}\t{scheme}", self.seconds)
        if answer.startswith("!"):
            raise NoAnswer(answer[1:])
        return np.array(json.loads(answer), float)

    def close(self) -> None:
        self._java.kill()
        self._java.communicate()

    def _start(self) -> None:
        opens = "--add-opens", "java.base/java.lang=ALL-UNNAMED"
        source = Path(__file__).with_name("AskWeka.java")
        self._java = subprocess.Popen(
            [*_JAVA.split(), *opens, "-cp", f"{self.jars}/*", source],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        if not self.has("weka.classifiers.Evaluation"):
            raise SystemExit(f"Weka does not start from {self.jars}. Name the folder of weka.jar.")

    def _ask(self, question: str, seconds: float) -> str:
        print(question, file=self._java.stdin, flush=True)
        if select.select([self._java.stdout], [], [], seconds)[0]:
            return self._java.stdout.readline().strip()
        self.close()  # Java cannot stop a thread
        self._start()
        raise NoAnswer(f"no answer in {seconds:g} s")

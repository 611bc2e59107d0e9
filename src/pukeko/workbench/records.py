"""What the page asks for, and what the folder keeps. A change here needs a migration."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
Scheme = Annotated[str, StringConstraints(max_length=1_000_000)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Record(Strict):
    shelf: ClassVar[str]
    """The subfolder of its kind."""

    id: Id = Field(default_factory=lambda: secrets.token_hex(8))
    made: datetime = Field(default_factory=lambda: datetime.now(UTC))


class Upload(Record):
    shelf = "files"

    name: str
    shown_as: str
    """In commands and scripts: the path that it was named by at the start, or else its name."""

    @property
    def is_model(self) -> bool:
        return self.name.endswith(".pukeko")


class Choices(Strict):
    """What `read` is told about a file."""

    target: str | None = None
    task: Literal["classification", "regression"] | None = None
    reading: dict[str, str | bool | int | list[str]] = {}


class Setup(Choices):
    """All that makes a table of a file."""

    source: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{16}|sample:\w+)$")]
    edits: list[Scheme] = []
    """Applied once."""
    filters: list[Scheme] = []
    """Refitted in each fold."""

    def but(self, **changes: Any) -> "Setup":
        return self.model_copy(update=changes)


class OpenTable(Record):
    shelf = "tables"

    name: str
    history: list[Setup] = Field(min_length=1)

    @property
    def setup(self) -> Setup:
        return self.history[-1]


class Evaluation(Strict):
    kind: Literal["evaluation"]
    scheme: Scheme
    method: Literal["folds", "split", "test"] = "folds"
    folds: int = 10
    percentage: float = 66
    seed: int = 1
    test_file: Id | None = None
    cost: str | None = None
    cheapest: bool = False
    importance: bool = False
    has_filters: bool = False
    """Whether the table's filters are in the scheme already, as in Auto's recipe."""


class Contest(Strict):
    kind: Literal["comparison"]
    schemes: list[Scheme]
    folds: int = 10
    runs: int = 10
    measure: str | None = None
    alpha: float = 0.05


class Ranking(Strict):
    kind: Literal["selection"]
    selector: Scheme
    """That of the filter AttributeSelection."""


class Scoring(Strict):
    kind: Literal["scoring"]
    model: Id
    file: Id
    keep: list[str] = []


Order = Annotated[Evaluation | Contest | Ranking | Scoring, Field(discriminator="kind")]


class Run(Record):
    shelf = "runs"

    order: Order
    setups: dict[str, Setup]
    """By the names of its tables, as they were when it began."""
    title: str
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    process: int | None = None
    """Of the server that began it. Several may share a folder."""
    error: str = ""
    warnings: list[str] = []
    seconds: float = 0
    headline: str = ""
    command: str = ""
    script: str = ""
    found: dict[str, Any] = {}

    @property
    def setup(self) -> Setup:
        return next(iter(self.setups.values()))

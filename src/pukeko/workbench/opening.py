"""Opening a file or a sample as a table."""

from pathlib import Path

from pukeko.core.errors import FileError, OptionError, suggestion
from pukeko.io.credits import CREDITS
from pukeko.io.files import require_file
from pukeko.workbench.folder import Folder
from pukeko.workbench.records import OpenTable, Setup, Upload


def open_table(folder: Folder, source: str) -> OpenTable:
    """Under a name that no other has."""
    name = source.removeprefix("sample:")
    if name == source:
        name = folder.get(Upload, source).name
    elif name not in CREDITS:
        raise OptionError(f"There is no sample {name!r}. {suggestion(name, CREDITS)}")
    taken = {table.name for table in folder.all(OpenTable)}
    names = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    table = OpenTable(
        name=next(own for own in names if own not in taken), history=[Setup(source=source)]
    )
    folder.keep(table)
    return table


def open_at_start(folder: Folder, file: str) -> None:
    """The page will begin with it. If it was open before, the work on it goes on."""
    source = file if file.startswith("sample:") else _copied(folder, Path(file)).id
    if file.endswith(".pukeko"):
        folder.keep_page(folder.page() | {"screen": "predict", "model": source})
        return
    earlier = [table for table in folder.all(OpenTable) if table.setup.source == source]
    table = earlier[-1] if earlier else open_table(folder, source)
    folder.keep_page(folder.page() | {"screen": "data", "table": table.id})


def _copied(folder: Folder, path: Path) -> Upload:
    if path.is_dir():
        raise FileError(
            f"{path} is a folder. Make a file of it: pukeko filter FOLDER -o texts.arff"
        )
    require_file(path)
    try:
        return folder.copy_of(path)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None

"""Where the client keeps its files."""

from pathlib import Path

import platformdirs


def config_folder() -> Path:
    return platformdirs.user_config_path("uno-lan", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("uno-lan", appauthor=False) / "client"


def replace_file(path: Path, content: bytes) -> None:
    """Writes all of it or none, readable only by its owner."""
    import tempfile  # not needed until after the first frame

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)

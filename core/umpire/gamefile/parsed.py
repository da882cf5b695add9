"""A built-in TOML file, kept ready parsed beside it as Python keeps bytecode.

Parsing ASL's files again is a fifth of a script's time.
"""

import marshal
import os
import sys
from contextlib import suppress
from typing import Any


def parsed(path: str) -> dict[str, Any]:
    with open(path, "rb") as file:
        source = file.read()
    folder, name = os.path.split(path)
    kept = os.path.join(folder, "__pycache__", f"{name}.{sys.implementation.cache_tag}.pyc")
    with suppress(OSError, EOFError, ValueError, TypeError), open(kept, "rb") as file:
        was, tables = marshal.loads(file.read())
        if was == source and isinstance(tables, dict):
            return tables
    import tomllib

    tables = tomllib.loads(source.decode())
    if not sys.dont_write_bytecode:
        with suppress(OSError):  # an install may be read-only
            os.makedirs(os.path.dirname(kept), exist_ok=True)
            with open(draft := f"{kept}.{os.getpid()}", "wb") as file:
                file.write(marshal.dumps((source, tables)))
            os.replace(draft, kept)
    return dict(tables)

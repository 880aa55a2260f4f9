"""Which ES modules a script needs."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

_IMPORT = re.compile(r'^(?:import|export|\}) [^;]*?from "(\.[^"]+)";', re.MULTILINE)


@cache
def with_imports(modules: tuple[str, ...]) -> list[str]:
    """The static paths of these modules, and of all that they import."""
    found = list(modules)
    for module in found:
        file = finders.find(module)
        for relative in _IMPORT.findall(Path(file).read_text("utf-8") if file else ""):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if path not in found:
                found.append(path)
    return found

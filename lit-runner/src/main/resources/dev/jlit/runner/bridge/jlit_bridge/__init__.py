"""Evaluates Python configs and test formats for jlit, which runs the scripts itself.

Every run of a Python suite waits for this code, so modules import only what they use at once.
"""

import os
import sys
import zipimport


class _JarImporter(zipimport.zipimporter):
    def get_filename(self, fullname: str) -> str:
        """Python's own compiles the module to learn this, and then again to run it."""
        name = fullname.rpartition(".")[2]
        ending = f"{os.sep}__init__.py" if self.is_package(fullname) else ".py"
        return f"{self.archive}{os.sep}{self.prefix}{name}{ending}"


# Our folder is first on the path, and lies inside a jar unless jlit runs from its class files.
if isinstance(sys.path_importer_cache.get(sys.path[0]), zipimport.zipimporter):
    for _package in ("", "jlit_bridge", "lit", os.path.join("lit", "llvm")):
        _folder = os.path.join(sys.path[0], _package).rstrip(os.sep)
        sys.path_importer_cache[_folder] = _JarImporter(_folder)

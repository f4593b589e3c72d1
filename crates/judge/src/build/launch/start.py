"""Runs before a saved program's first statement, and makes it look like the user's own file.

It is given `script`, `folder`, and `saved`, which maps a module's name to its path and its text.
"""
import sys

if saved:
    from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

    class Saved(SourceFileLoader):
        @classmethod
        def find_spec(cls, name, path=None, target=None):
            if name not in saved:
                return None
            file = saved[name][0]
            spec = ModuleSpec(name, cls(name, file), origin=file)
            spec.has_location = True
            if file.endswith("/__init__.py"):
                spec.submodule_search_locations = [file.rpartition("/")[0]]
            return spec

        def get_code(self, name):
            return self.source_to_code(saved[name][1], self.path)

    sys.meta_path.insert(sys.meta_path.index(PathFinder), Saved)

sys.modules["__main__"].__file__ = sys.argv[0] = script
sys.path[0] = folder

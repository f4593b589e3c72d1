"""Compiles a script into one file, with the modules that it imports from its own folder.

The arguments are start.py, the script, and the file to write. For a traced build, trace.py and the
file for its sites follow. It prints the path of the interpreter.
"""
import ast
import marshal
import os
import sys
from importlib.util import MAGIC_NUMBER

start, script, target, *tracing = sys.argv[1:]
folder = os.path.dirname(os.path.realpath(script))
sys.tracebacklimit = 0
# A syntax tree's depth counts against this limit, though it does not when Python runs the source.
sys.setrecursionlimit(50000)


def read(path):
    with open(path, "rb") as file:
        return file.read()


def imports(tree, package):
    """The full names that `tree` may import. Some of them are not modules."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parent = package[: len(package) + 1 - node.level] if node.level else []
            parent = parent + (node.module.split(".") if node.module else [])
            yield from (parent + [alias.name] for alias in node.names)


def save(parts, saved):
    """Adds the module with this name, if it is the user's, and all that it imports."""
    name, base = ".".join(parts), os.path.join(folder, *parts)
    for path, package in (base + "/__init__.py", parts), (base + ".py", parts[:-1]):
        if name not in saved and os.path.isfile(path):
            saved[name] = path, read(path)
            try:
                save_imports(ast.parse(saved[name][1]), package, saved)
            except (SyntaxError, ValueError, RecursionError):
                pass  # It is an error only if the program does import it.


def save_imports(tree, package, saved):
    for parts in imports(tree, package):
        for length in range(len(parts)):
            save(parts[: length + 1], saved)


def traced(tree, module, sites_file):
    """Makes `tree` give a trace. Gives more start-up code."""
    names = {}
    exec(read(module), names)
    sites, tracer = names["trace"](tree)
    with open(sites_file, "w") as file:
        file.writelines(" ".join(map(str, lines)) + "\n" for lines in sites)
    return tracer


def compiled(tree):
    """The start-up code is a statement of the program, so it adds no frame to the stack."""
    saved = {}
    save_imports(tree, [], saved)
    code = marshal.dumps(compile(read(start).decode() + (traced(tree, *tracing) if tracing else ""), "<start>", "exec"))
    names = {"script": script, "folder": folder, "saved": saved}
    statement = ast.parse("exec(__import__('marshal').loads(%a), %a)" % (code, names)).body[0]
    # Only a docstring and imports from __future__ must come before it.
    place = 0 if ast.get_docstring(tree) is None else 1
    place += sum(getattr(node, "module", None) == "__future__" for node in tree.body)
    tree.body.insert(place, statement)
    return compile(tree, script, "exec")


try:
    program = compiled(ast.parse(read(script), script))
except RecursionError:
    if tracing:
        raise
    # Some versions compile a long expression from its text, but not from its tree.
    whole = marshal.dumps(compile(read(script), script, "exec"))
    program = compiled(ast.parse("exec(__import__('marshal').loads(%a))" % whole))

header = MAGIC_NUMBER + bytes(12 if sys.version_info >= (3, 7) else 8)
with open(target, "wb") as file:
    file.write(header + marshal.dumps(program))
sys.stdout.buffer.write(os.fsencode(sys.executable))

"""Loads a compiled program once, and forks for each run. ../host.rs describes the messages.

The arguments are the compiled file and the folder of its source.
"""
import sys

# The current folder must not supply any module that is imported here.
del sys.path[0]
STARTUP = set(sys.modules)

import atexit
import gc
import marshal
import os
from _weakref import ref

REQUEST_BYTES = 1 << 16
HEADER_BYTES = 16
IS_PYPY = sys.implementation.name == "pypy"
# Importing these changes nothing for a program. `random` takes a new seed after each fork.
PRELOADABLE = set(
    """argparse array bisect cmath collections contextlib copy dataclasses datetime decimal enum
    fractions functools heapq itertools json math mmap operator pathlib queue random re resource
    statistics string struct threading time traceback types typing""".split()
)


def names_in(code):
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= names_in(constant)
    return names


def preload(code, folder):
    for name in sorted(PRELOADABLE & names_in(code)):
        __import__(name)
    # A file of the user's would have been imported in place of a module with the same name.
    for name in sys.modules.keys() - STARTUP:
        if any(os.path.isfile(os.path.join(folder, name + end)) for end in (".py", "/__init__.py")):
            sys.exit()


def room():
    """How much deeper the calls can go from here."""
    try:
        return room() + 1
    except RecursionError:
        return 0


def hide_frames(frames):
    """Keeps the launcher's own calls from counting against the program's recursion limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    sys.getrecursionlimit = lambda: get_limit() - frames
    sys.setrecursionlimit = lambda limit: set_limit(
        limit + frames if isinstance(limit, int) and 0 < limit < 1 << 30 else limit
    )
    set_limit(get_limit() + frames)


def renew_stdin():
    """The old one remembers that the socket cannot seek. Gives the socket's new descriptor."""
    socket, old = os.dup(0), sys.stdin
    os.close(0)
    os.open(os.devnull, os.O_RDONLY)
    sys.stdin = sys.__stdin__ = open(0, "r", -1, old.encoding, old.errors, "\n", False)
    return socket


def serve(socket):
    """Returns only in a process that is to run the program.

    A fork must copy each page that it touches, so as much as possible is done before it.
    """
    while True:
        words = os.read(socket, REQUEST_BYTES).split(b"\0")[:-1]
        if not words:
            sys.exit()
        for stream, mode in enumerate((os.O_RDONLY, os.O_WRONLY, os.O_WRONLY)):
            os.close(stream)
            os.set_inheritable(os.open(words[stream], mode), True)
        sys.argv[1:] = map(os.fsdecode, words[3:])
        child = os.fork()
        if child == 0:
            return os.close(socket)
        _, status, usage = os.wait4(child, 0)
        try:
            os.waitpid(-1, os.WNOHANG)
            sys.exit()  # The run has left a process behind.
        except ChildProcessError:
            micros = (usage.ru_utime + usage.ru_stime) * 1e6
            os.write(socket, b"%d %d %d" % (status, micros, usage.ru_maxrss))


def flush():
    for stream in sys.stdout, sys.stderr:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def finish(status, modules_before, is_alive):
    """Does the part of Python's shutdown that concerns the program's own objects.

    The rest would touch every page of memory, and so cost more than most runs do.
    """
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    if IS_PYPY:
        os._exit(status)  # It does not finalise objects at its end either.
    # This orders the objects so that a file is flushed before the one under it is closed.
    if gc.isenabled():
        gc.collect()
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    while len(sys.modules) > modules_before:
        sys.modules.popitem()
    gc.collect()
    if is_alive() is None:
        flush()
        os._exit(status)
    sys.exit(status)  # Something holds on to the program's variables, so all of it is needed.


class Witness:
    """Lives exactly as long as the program's global variables do."""


def main(room_at_the_top):
    _, compiled, folder = sys.argv[:3]
    with open(compiled, "rb") as file:
        code = marshal.loads(file.read()[HEADER_BYTES:])
    preload(code, folder)
    sys.path.insert(0, folder)
    # PyPy's limit is on the bytes of the stack, and a few frames make no difference to it.
    if not IS_PYPY:
        probe = {"room": room}
        exec("left = room()", probe)
        hide_frames(room_at_the_top - probe["left"])

    del sys.modules["__main__"]
    modules_before = len(sys.modules)
    socket = renew_stdin()
    gc.collect()
    if not IS_PYPY:
        gc.freeze()

    serve(socket)
    # Frozen objects are never collected, so the program's module is made only now.
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__builtins__, program.__annotations__ = __builtins__, {}
    program.__loader__ = Witness()
    is_alive = ref(program.__loader__)
    status = 0
    try:
        exec(code, vars(program))
    except SystemExit as exit:
        if not isinstance(exit.code, (int, type(None))):
            raise
        status = exit.code or 0
    del program
    finish(status, modules_before, is_alive)


main(room())

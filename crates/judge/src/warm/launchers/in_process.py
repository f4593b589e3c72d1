"""Runs a compiled program again and again in this process. ../host.rs describes the messages.

The arguments are the compiled file and the folder of its source. Each run gets new globals and new
streams, but what it changes in a library's module stays for the next. A small run takes less time
than the lines here, so they do no more than they must.
"""
import sys

# The current folder must not supply any module that is imported here.
del sys.path[0]

import atexit
import gc
import marshal
import os
from io import BufferedReader, FileIO, TextIOWrapper
from time import process_time

REQUEST_BYTES = 1 << 16
HEADER_BYTES = 16
ENCODING = sys.stdin.encoding, sys.stdin.errors


class Socket:
    """Requests that bring their streams along."""

    def __init__(self):
        from _socket import CMSG_SPACE, socket

        self.socket, self.space = socket(fileno=os.dup(0)), CMSG_SPACE(12)
        self.report = self.socket.send

    def receive(self):
        text, extras, _, _ = self.socket.recvmsg(REQUEST_BYTES, self.space)
        return text, text and memoryview(extras[0][2]).cast("i")


class Pipes:
    """Requests that only name their streams, as on Windows."""

    def __init__(self):
        self.requests, self.reports = os.dup(0), os.dup(1)

    def receive(self):
        text = os.read(self.requests, REQUEST_BYTES)
        paths = zip(text.split(b"\0"), (os.O_RDONLY, os.O_WRONLY, os.O_WRONLY))
        return text, (os.open(path, mode | os.O_BINARY) for path, mode in paths)

    def report(self, text):
        # The input's file cannot be deleted while it is open.
        put_in_place(0, os.open(os.devnull, os.O_RDONLY))
        os.write(self.reports, text)


def put_in_place(stream, opened):
    # A stream that the last run closed may have got its old number back already.
    if opened != stream:
        os.dup2(opened, stream)
        os.close(opened)


def take_request(requests):
    """Puts the next run's streams in place, and gives its arguments."""
    text, streams = requests.receive()
    if not text:
        sys.exit()
    for stream, opened in enumerate(streams):
        put_in_place(stream, opened)
    return text.split(b"\0")[3:-1]


def renew_streams(stdout):
    """`stdout` holds nothing after a run, so it can stay unless the program has closed it."""
    sys.stdin = sys.__stdin__ = TextIOWrapper(BufferedReader(FileIO(0, "r", False)), *ENCODING, "\n")
    if stdout is None or stdout.buffer is None or stdout.closed:
        stdout = open(1, "w", -1, *ENCODING, "\n", False)
    sys.stdout = sys.__stdout__ = stdout
    sys.stderr = sys.__stderr__
    return stdout


def finish():
    """Does what Python does before it exits."""
    threading = sys.modules.get("threading")
    for thread in threading.enumerate()[1:] if threading else ():
        if not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    atexit._clear()
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        try:
            stream.flush()
        except (AttributeError, ValueError):
            pass  # The program has closed it, or taken its buffer.


def run(code):
    """Gives the exit code."""
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__builtins__, program.__annotations__ = __builtins__, {}
    collections = gc.get_count()[2] if hasattr(gc, "get_count") else None
    try:
        try:
            exec(code, vars(program))
        finally:
            finish()
    except SystemExit as exit:
        if isinstance(exit.code, (int, type(None))):
            return (exit.code or 0) & 255
        print(exit.code, file=sys.stderr, flush=True)
        return 1
    except BaseException as error:
        sys.excepthook(type(error), error.with_traceback(error.__traceback__.tb_next), None)
        return 1
    finally:
        # A file of the program's must be flushed and closed now, and not during a later run.
        sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
        vars(program).clear()
        # What a short run made is still in the young generations. PyPy has none, and closes no file.
        if collections is not None:
            gc.collect(1 if gc.get_count()[2] == collections else 2)
    return 0


def forget_own_modules(known, folder):
    """The user's modules start afresh in each run. A library's are loaded only once."""
    for name in sys.modules.keys() - known:
        file = getattr(sys.modules[name], "__file__", None) or folder
        if file.startswith(folder) and name not in sys.builtin_module_names:
            del sys.modules[name]
    known.update(sys.modules)


def main():
    _, compiled, folder = sys.argv[:3]
    with open(compiled, "rb") as file:
        code = marshal.loads(file.read()[HEADER_BYTES:])
    requests, stdout, known = Pipes() if os.name == "nt" else Socket(), None, set(sys.modules)
    path, finders, depth = [folder] + sys.path, sys.meta_path[:], sys.getrecursionlimit()
    # A run's module takes this one's name, which must not end its life.
    sys.modules["cairn launcher"] = sys.modules["__main__"]
    known.add("cairn launcher")
    os._exit = sys.exit
    # What is frozen costs no time to collect.
    getattr(gc, "freeze", gc.collect)()
    while True:
        sys.argv[1:] = map(os.fsdecode, take_request(requests))
        started, stdout = process_time(), renew_streams(stdout)
        sys.path[:], sys.meta_path[:] = path, finders
        sys.setrecursionlimit(depth)
        if hasattr(sys.modules.get("decimal"), "DefaultContext"):
            sys.modules["decimal"].setcontext(sys.modules["decimal"].DefaultContext)
        status = run(code)
        if len(sys.modules) != len(known):
            forget_own_modules(known, folder)
        # The peak memory would be that of all runs so far, so none is given.
        requests.report(b"%d %d 0" % (status << 8, (process_time() - started) * 1e6))


main()

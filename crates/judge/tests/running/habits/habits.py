"""Has the habit that its argument names. Each habit prints the number that it reads."""
import atexit
import io
import mmap
import os
import random
import sys
import threading
import time

import sibling

habit = sys.argv[1]
if habit == "main" and __name__ == "__main__":
    print(input(), os.path.basename(__file__), sys.stdin.seekable())
if habit == "sys.exit":
    print(input())
    sys.exit()
if habit == "exit":
    print(input())
    exit(0)
if habit == "_exit":
    print(input(), flush=True)
    os._exit(0)
if habit == "atexit":
    sys.stdout = buffer = io.StringIO()
    atexit.register(lambda: os.write(1, buffer.getvalue().encode()))
    print(input())
if habit in ("destructor", "held"):
    class Last:
        def __del__(self, line=input().encode(), write=os.write):
            write(1, line)
    last = Last()
    if habit == "held":
        os.held = lambda: last
if habit == "thread":
    def descend(depth):
        return descend(depth - 1) if depth else time.sleep(0.01) or print(input())
    sys.setrecursionlimit(10**6)
    threading.stack_size(1 << 28)
    threading.Thread(target=descend, args=[20000]).start()
if habit == "mmap":
    sys.stdout.buffer.write(mmap.mmap(0, os.fstat(0).st_size, access=mmap.ACCESS_READ)[:])
if habit == "open":
    print(open(0).read())
if habit == "os.read":
    os.write(1, os.read(0, 100))
if habit == "unclosed":
    out = open(1, "w")
    out.write(input())
if habit == "replaced":
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", False)))
    print(input())
if habit == "closed":
    print(input())
    sys.stdout.close()
if habit == "sibling":
    sibling.seen.append(input())
    print(sibling.seen)
if habit == "seeded":
    print(input(), getattr(random, "mark", None))
    random.seed(1)
    random.mark = random.random()
    print(random.mark)
if habit == "cycle":
    out = open(1, "w", closefd=False)
    def echo():
        out.write(input())
    echo()
if habit in ("depth", "limit"):
    def deepest():
        try:
            return deepest() + 1
        except RecursionError:
            return 0
    if habit == "limit":
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)
    print(input(), deepest(), sys.getrecursionlimit())

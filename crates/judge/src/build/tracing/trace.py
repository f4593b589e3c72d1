"""Makes a program's tree count its blocks and note how its comparisons come out.

../../trace.rs describes the output. save.py calls `trace`.
"""
import ast

MOST_SITES = 15000

# It runs before the program. Its names are built-in ones, so the program's globals stay as they are.
TRACER = """
import atexit, builtins, os

entries, outcomes, last = [0] * count, [0] * count, [None]

def left(value):
    last[0] = value
    return value

def right(site, value):
    before, last[0] = last[0], value
    if type(value) is int is type(before):
        gap = before - value
        outcomes[site] |= 2 if gap == 0 else 16 if gap == 1 else 8 if gap == -1 else 1 if gap < 0 else 4
    elif type(value) is type(before) in (str, float):
        outcomes[site] |= 2 if before == value else 1 if before < value else 4
    return value

@atexit.register
def report(write=os.write):
    marks = bytes((n if n < 4 else n.bit_length() + 1) | seen for n, seen in zip(entries, outcomes))
    try:
        write(2, ("\\1cairn-trace %d %s\\n" % (sum(entries), marks.hex())).encode())
    except OSError:
        pass  # The program has closed its stderr.

builtins._cairn_entries, builtins._cairn_left, builtins._cairn_right = entries, left, right
"""
ORDERS = ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE


def parsed(text, at):
    """One statement, on the line of the node `at`."""
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


def wrapped(call, value):
    call = parsed(call, value).value
    call.args.append(value)
    return call


def count_blocks(statements, new_site):
    """Puts a counter before the first statement, and after each one that holds others."""
    counted, lines = [], None
    for statement in statements:
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        # Nothing may come before these.
        if not is_text and getattr(statement, "module", None) != "__future__":
            if lines is None:
                lines = []
                counted.append(parsed("_cairn_entries[%d] += 1" % new_site(lines), statement))
            lines.append(statement.lineno)
            if hasattr(statement, "body") or hasattr(statement, "cases"):
                lines = None
        counted.append(statement)
    statements[:] = counted


def trace(tree):
    """Changes `tree`. Gives the lines of each site, and the code that must run before the program."""
    sites = []

    def new_site(lines):
        sites.append(lines)
        return len(sites) - 1

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare) and all(isinstance(it, ORDERS) for it in node.ops):
            node.left = wrapped("_cairn_left()", node.left)
            node.comparators = [wrapped("_cairn_right(%d)" % new_site([]), it) for it in node.comparators]
        for field in "body", "orelse", "finalbody":
            if isinstance(getattr(node, field, None), list):
                count_blocks(getattr(node, field), new_site)
    if len(sites) > MOST_SITES:
        raise SystemExit("too many places to trace")
    return sites, "count = %d\n%s" % (len(sites), TRACER)

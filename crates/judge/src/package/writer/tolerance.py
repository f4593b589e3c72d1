# Compares an output with the answer, token by token. A real number may differ by TOLERANCE,
# absolutely or relatively. Two integers must be equal, which Kattis's own comparison does not ask.
import math
import sys

TOLERANCE = {tolerance}
IGNORE_CASE = {ignore_case}


def number(token):
    try:
        value = float(token)
    except ValueError:
        return None
    return value if math.isfinite(value) and b"_" not in token else None


def is_same(expected, found):
    if expected == found or IGNORE_CASE and expected.lower() == found.lower():
        return True
    a, b = number(expected), number(found)
    if a is None or b is None:
        return False
    if not set(expected + found) & set(b".eE"):
        return a == b == 0
    rounding = 2 * sys.float_info.epsilon * max(abs(a), abs(b))
    return abs(a - b) <= TOLERANCE * max(1, abs(a)) + rounding


with open(sys.argv[2], "rb") as file:
    answer = file.read().split()
output = sys.stdin.buffer.read().split()
sys.exit(42 if len(answer) == len(output) and all(map(is_same, answer, output)) else 43)

#!/usr/bin/env bash
# The stress test that contestants write by hand.
# The arguments are the number of cases, the generator, the solution and the reference.
for ((seed = 1; seed <= $1; seed++)); do
    $2 "$seed" > in
    $3 < in > out
    $4 < in > answer
    diff out answer || exit 1
done

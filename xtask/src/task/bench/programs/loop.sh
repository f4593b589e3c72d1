#!/usr/bin/env bash
# The stress test that contestants write by hand. The argument is the number of cases.
for ((seed = 1; seed <= $1; seed++)); do
    ./gen "$seed" > in
    ./sol < in > out
    ./published < in > answer
    diff out answer || exit 1
done

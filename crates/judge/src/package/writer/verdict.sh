# Turns the helpers' words into Kattis's: 42 accepts, 43 rejects, and 1 is their own failure.
input=$1 answer=$2 output=$3/output message=$3/judgemessage.txt

# Prints the exception that ended a Python helper, unless that is a failed `assert`.
exception() {
    awk '/^Traceback \(most recent/ { inside = 1; next }
        inside && !/^ / { last = $0; inside = 0 }
        /^(Syntax|Indentation|Tab)Error: / { last = $0 }
        END { if (last !~ /^AssertionError/) print last }' "$1"
}

# Whether the exception $1 comes of reading what the solution did not print.
is_unreadable() {
    case $1 in
        EOFError* | StopIteration* | BrokenPipeError* | UnicodeDecodeError*) ;;
        ValueError*"invalid literal"* | ValueError*"could not convert"* | ValueError*"to unpack"*) ;;
        IndexError*) [ $role = interactor ] || [ $(wc -w < "$output") -lt $(wc -w < "$answer") ] ;;
        *) false ;;
    esac
}

# Whether the checker throws even when the output is the answer.
is_broken() {
    [ $role = checker ] && [ -s "$answer" ] || return 1
    checker "$answer" > /dev/null 2> "$output.log"
    [ -n "$(exception "$output.log")" ]
}

# Runs the helper $1. It returns only if that accepts.
ask() {
    role=$1
    $role "$output" 2> "$message"
    code=$? thrown=$(exception "$message")
    [ $code = 0 ] && ! grep -q '^partially correct (' "$message" && return
    [ -z "$thrown" ] || { is_unreadable "$thrown" && ! is_broken; } || exit 1
    case $code in 0 | 1 | 2 | 7 | 8) exit 43 ;; *) exit 1 ;; esac
}

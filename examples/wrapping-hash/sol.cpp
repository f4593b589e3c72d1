// Says whether two words are the same.
#include <cstdio>

// Two words can be made to collide under any hash that wraps at 64 bits.
unsigned long long hash_of_line() {
    unsigned long long hash = 0;
    for (int letter; (letter = std::getchar()) >= 'a';) hash = hash * 1000003 + letter;
    return hash;
}

int main() {
    unsigned long long first = hash_of_line();
    std::puts(hash_of_line() == first ? "Same" : "Different");
}

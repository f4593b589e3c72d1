// The shell loop's generator: a valid Pebble input of up to 12 pebbles, from a seed.
#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
    std::srand(std::atoi(argv[1]));
    char row[13] = {};
    int n = 2 + std::rand() % 11, reds = 0, certain = std::rand() % n;
    for (int i = 0; i < n; i++) {
        bool red = i == certain || std::rand() % 2;
        row[i] = red ? 'C' : 'P';
        reds += red;
    }
    std::printf("%d %d\n%s\n", n, 1 + std::rand() % ((reds + 1) / 2), row);
}

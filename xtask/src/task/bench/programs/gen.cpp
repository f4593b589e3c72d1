// Prints ten numbers, from the seed in its argument.
#include <bits/stdc++.h>

int main(int, char **argv) {
    std::mt19937 random(std::atoi(argv[1]));
    std::cout << "10\n";
    for (int i = 1; i <= 10; i++) std::cout << random() % 1000000000 << " \n"[i == 10];
}

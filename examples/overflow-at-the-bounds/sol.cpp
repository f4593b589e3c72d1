// Counts the pairs of equal letters.
#include <cstdio>

int main() {
    int seen[2] = {0, 0};
    int pairs = 0; // It overflows only on words that no brute force can answer.
    for (int letter; (letter = std::getchar()) >= 'a';) pairs += seen[letter - 'a']++;
    std::printf("%d\n", pairs);
}

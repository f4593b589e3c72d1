// Knuth-Morris-Pratt, but it starts afresh after a match, and misses matches that overlap.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string text, pattern;
    std::cin >> text >> pattern;
    std::vector<size_t> border(pattern.size() + 1);
    const auto extend = [&](size_t length, char letter) {
        while (length && pattern[length] != letter) length = border[length];
        return length + (pattern[length] == letter);
    };
    for (size_t i = 1; i < pattern.size(); i++) border[i + 1] = extend(border[i], pattern[i]);
    size_t matched = 0, count = 0;
    for (char letter : text) {
        matched = extend(matched, letter);
        if (matched == pattern.size()) count++, matched = 0;
    }
    std::cout << count << '\n';
}

// Says whether the text holds a certain word.
#include <cstdio>

int main() {
    const char *word = "pebble";
    int matched = 0;
    for (int letter; word[matched] && (letter = std::getchar()) >= 'a';) {
        // A letter that ends one match may start the next.
        matched = letter == word[matched] ? matched + 1 : 0;
    }
    std::puts(word[matched] ? "No" : "Yes");
}

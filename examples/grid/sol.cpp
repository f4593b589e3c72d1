// It starts each island at its top, and so assumes that it never has to go up.
#include <cstdio>

char grid[1002][1003];

void sink(int row, int column) {
    if (grid[row][column] != '#') return;
    grid[row][column] = '.';
    sink(row, column - 1);
    sink(row, column + 1);
    sink(row + 1, column);
}

int main() {
    int height, width, islands = 0;
    std::scanf("%d %d", &height, &width);
    for (int row = 1; row <= height; row++) std::scanf("%s", grid[row] + 1);
    for (int row = 1; row <= height; row++)
        for (int column = 1; column <= width; column++)
            if (grid[row][column] == '#') islands++, sink(row, column);
    std::printf("%d\n", islands);
}

#include <cstdio>
#include <sys/mman.h>
#include <sys/stat.h>

int n, wall[18][18], ways[18][18][3];
char *at;

int number() {
    int value = 0;
    while (*at < '0') at++;
    while (*at >= '0') value = value * 10 + *at++ - '0';
    return value;
}

void show(int value) {
    if (value > 9) show(value / 10);
    putchar_unlocked('0' + value % 10);
}

int main() {
    struct stat input;
    fstat(0, &input);
    at = (char *)mmap(0, input.st_size, PROT_READ, MAP_SHARED, 0, 0);
    n = number();
    ways[1][2][0] = 1;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) {
            if ((wall[r][c] = number()) || c < 3) continue;
            int *left = ways[r][c - 1], *up = ways[r - 1][c], *both = ways[r - 1][c - 1];
            ways[r][c][0] = left[0] + left[2];
            ways[r][c][1] = up[1] + up[2];
            if (!wall[r - 1][c] && !wall[r][c - 1]) ways[r][c][2] = both[0] + both[1] + both[2];
        }
    show(ways[n][n][0] + ways[n][n][1] + ways[n][n][2]);
}

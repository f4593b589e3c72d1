// Has the habit that its argument names. Each habit prints the number that it reads.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int number, runs;
static bool prints_last;

static struct Global {
    Global() { runs += scanf("%d", &number); }
    ~Global() { if (prints_last) printf("%d\n", number); }
} global;

static void print() { printf("%d %d\n", number, runs); }

static int descend(int depth) {
    volatile char frame[1000];
    frame[0] = 1;
    return depth ? descend(depth - 1) * frame[0] : 1;
}

int main(int, char **argv) {
    auto is = [&](const char *habit) { return !strcmp(argv[1], habit); };
    if (is("constructor")) print();
    if (is("exit")) print(), exit(0);
    if (is("_exit")) print(), fflush(stdout), puts("lost"), _exit(0);
    if (is("atexit")) atexit(print);
    if (is("destructor")) prints_last = true;
    if (is("recursion")) descend(50000), print();
    if (is("thread")) {
        pthread_attr_t settings;
        pthread_attr_init(&settings);
        pthread_attr_setstacksize(&settings, 1 << 28);
        pthread_t thread;
        pthread_create(&thread, &settings, [](void *it) { return descend(50000), print(), it; }, 0);
        pthread_join(thread, 0);
    }
    if (is("mmap")) {
        struct stat input;
        fstat(0, &input);
        fwrite(mmap(0, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0), 1, input.st_size, stdout);
    }
    if (is("device")) fscanf(fopen("/dev/stdin", "r"), "%d", &runs), print();
    if (is("clock")) {
        bool starts_fresh = clock() < CLOCKS_PER_SEC / 20;
        while (clock() < CLOCKS_PER_SEC / 20) {}
        if (starts_fresh) print();
    }
    if (is("scratch") && !fopen("mark", "r") && fopen("mark", "w")) print();
}

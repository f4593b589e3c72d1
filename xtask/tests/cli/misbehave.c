// Does what the first word of its input says. The right answer is always `ok`.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char word[32];

static int is(const char *name) { return strcmp(word, name) == 0; }

static void allocate(long mib) {
    while (mib--) {
        volatile char *block = malloc(1 << 20);
        for (int at = 0; at < 1 << 20; at += 4096) block[at] = 1;
    }
}

static long recurse(long depth) {
    volatile char frame[100] = {1};
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

int main(void) {
    if (scanf("%31s", word) != 1) return 9;
    if (is("child-spins") || is("child-allocates")) {
        if (fork()) pause();
        setsid();
        memmove(word, word + 6, 26);
    }
    if (is("spins")) for (volatile int spin = 0;; spin ^= 1) {}
    if (is("sleeps")) pause();
    if (is("stops")) raise(SIGSTOP);
    if (is("floods")) for (;;) puts("flood flood flood flood flood flood flood");
    if (is("floods-stderr")) for (char page[4096] = {0};;) fwrite(page, 1, sizeof page, stderr);
    if (is("allocates")) allocate(-1);
    if (is("peaks")) allocate(70), raise(SIGSEGV);
    if (is("fits")) allocate(40);
    if (is("crashes")) raise(SIGSEGV);
    if (is("aborts")) abort();
    if (is("recurses")) recurse(1000000);
    if (is("recurses-for-ever")) recurse(-1);
    if (is("chats")) fputs("debug\n", stderr);
    if (is("echoes")) for (int byte; (byte = getchar()) != EOF;) putchar(byte);
    puts("ok");
    return is("exits") ? 3 : 0;
}

/* Is linked into a C, C++ or Rust program, and forks it for each run before any of its own code
 * has run. It does nothing unless CAIRN_WARM=1 is set. ../host.rs describes the messages.
 *
 * It is both C and C++. It makes system calls by number, because a contest program may well have
 * its own `read` or `open`. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
#error "only glibc passes the arguments to a constructor"
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /* The socket moves here, so that the streams which come with a request land on 0, 1 and 2. */
    SOCKET = 3,
    REQUEST_BYTES = 1 << 16,
    STACK_SHIFTS = 1 << 16,
    /* A larger block would not come from the heap. */
    HEAP_SHIFTS = 120 << 10,
    /* The largest block that `malloc` keeps a list of its own for, and the step between sizes. */
    LISTED_BYTES = 1 << 10,
    SIZE_STEP = 16,
    /* Larger blocks are mapped. They are at least twice the size of a plug. */
    PLUG_BYTES = 1 << 16,
    MAPPING_SHIFTS = 1 << 30,
    /* It bounds the search for free space, in case the program brings its own `malloc`. */
    MOST_PLUGS = 128,
    /* How much of what start-up left on the stack moves along with `main`. */
    LEFTOVER_BYTES = 1 << 12
};

/* The constructor and destructor of `std::ios_base::Init`, if the program has them. */
void _ZNSt8ios_base4InitC1Ev(void *) __attribute__((weak));
void _ZNSt8ios_base4InitD1Ev(void *) __attribute__((weak));

static unsigned stack_shift;
static unsigned long mapping_shifts = MAPPING_SHIFTS;

/* Whether this is to be a launcher. It clears the setting, so that no child of a run becomes one. */
static int take_setting(char **environment) {
    static const char wanted[] = "CAIRN_WARM=1";
    for (; *environment; environment++) {
        unsigned same = 0;
        while (wanted[same] && (*environment)[same] == wanted[same]) same++;
        if (!wanted[same]) {
            (*environment)[same - 1] = '0';
            return 1;
        }
    }
    return 0;
}

static void give_up(void) {
    syscall(SYS_kill, 0L, 9L);
}

static char *after(char *word) {
    while (*word++) {}
    return word;
}

/* Gives a forked process the arguments of its run, which follow the three paths. */
static void take_arguments(char *word, int argc, char **argv) {
    for (word = after(after(after(word))); --argc; word = after(word)) *++argv = word;
}

static char *reserve(unsigned long bytes) {
    return (char *)mmap(0, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

/* Start-up leaves free blocks in the heap, and gaps between mappings. An allocation that fitted
 * into one would have the same address in every run, however far the rest is shifted. */
static void plug_holes(void) {
    unsigned long heap_end = (unsigned long)malloc(HEAP_SHIFTS), size;
    __extension__ unsigned long long space[2] = {~0ULL, ~0ULL};
    char *last = reserve(PLUG_BYTES), *volatile plug;
    int plugs, in_a_row = 0;
    for (size = LISTED_BYTES; size; size -= SIZE_STEP) {
        plugs = 0;
        do plug = (char *)malloc(size); while ((unsigned long)plug < heap_end && ++plugs < MOST_PLUGS);
    }
    /* The heap grows now, so that no run has to make room for its shift. */
    free(plug = (char *)malloc(HEAP_SHIFTS));
    /* No gap holds this many plugs side by side. */
    for (plugs = 0; in_a_row < MOST_PLUGS && plugs < 16 * MOST_PLUGS; plugs++, last = plug) {
        plug = reserve(PLUG_BYTES);
        in_a_row = plug == last - PLUG_BYTES || plug == last + PLUG_BYTES ? in_a_row + 1 : 0;
    }
    /* Under `ulimit -v`, a shift must not take the space that the program needs. */
    syscall(SYS_prlimit64, 0L, (long)RLIMIT_AS, 0L, space);
    if (space[0] / 64 < mapping_shifts) mapping_shifts = space[0] / 64;
}

/* A fork keeps every address, but a program may take one as its random seed. */
static void shift_addresses(const unsigned random[3]) {
    void *volatile gap = malloc(random[1] % HEAP_SHIFTS);
    (void)gap;
    reserve(random[2] % mapping_shifts);
    stack_shift = 2 * LEFTOVER_BYTES + random[0] % STACK_SHIFTS;
}

/* Sets up `cin` and `cout` once for all runs. That reads and writes nothing. */
static void prepare_iostream(void) {
    long object;
    if (!_ZNSt8ios_base4InitC1Ev || !_ZNSt8ios_base4InitD1Ev) return;
    _ZNSt8ios_base4InitC1Ev(&object);
    _ZNSt8ios_base4InitD1Ev(&object);
}

/* Waits for a request, and puts its streams in the place of the last one's. */
static int receive(char *request) {
    long stream, streams[CMSG_SPACE(3 * sizeof(int)) / sizeof(long)];
    struct iovec text = {request, REQUEST_BYTES};
    struct msghdr message = {0, 0, &text, 1, streams, sizeof streams, 0};
    for (stream = 0; stream < 3; stream++) syscall(SYS_close, stream);
    return syscall(SYS_recvmsg, (long)SOCKET, &message, 0L) > 0 && !message.msg_flags;
}

static char *print(char *end, unsigned long number) {
    *--end = ' ';
    do *--end = '0' + number % 10; while (number /= 10);
    return end;
}

static void report(int status, const struct rusage *usage) {
    char text[64], *end = text + sizeof text, *start;
    unsigned long seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
    unsigned long micros = seconds * 1000000 + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
    start = print(print(print(end, usage->ru_maxrss), micros), status);
    syscall(SYS_write, (long)SOCKET, start, end - start);
}

/* Returns only in a process that is to run the program. */
static void serve(int argc, char **argv, char **environment) {
    char *request;
    if (!take_setting(environment)) return;
    request = (char *)mmap(0, REQUEST_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    syscall(SYS_dup3, 0L, (long)SOCKET, 0L);
    prepare_iostream();
    plug_holes();
    while (receive(request)) {
        unsigned random[3];
        struct rusage usage;
        int status;
        long child;
        syscall(SYS_getrandom, random, sizeof random, 0L);
        child = fork();
        if (child == 0) {
            syscall(SYS_close, (long)SOCKET);
            take_arguments(request, argc, argv);
            shift_addresses(random);
            return;
        }
        if (child < 0 || syscall(SYS_wait4, child, &status, 0L, &usage) != child) break;
        /* Any other child is a process that the run has left behind. */
        if (syscall(SYS_wait4, -1L, 0L, (long)(WNOHANG | __WALL), 0L) != -1) break;
        report(status, &usage);
    }
    give_up();
}

/* The priorities that a program may give its own constructors start at 101. */
static void (*start_serving)(int, char **, char **)
    __attribute__((section(".init_array.00100"), used)) = serve;

int __real_main(int, char **, char **);

/* A variable that is never set must find the same leftovers on the stack as in a new process.
 * Fresh zeros there would hide the bug. */
__attribute__((noinline)) static int shifted_main(int argc, char **argv, char **environment) {
    volatile long *old_top = (long *)__builtin_frame_address(0);
    volatile long *new_top = (long *)__builtin_alloca(stack_shift);
    volatile int status;
    long at;
    for (at = 1; at <= LEFTOVER_BYTES / (long)sizeof(long); at++) new_top[-at] = old_top[-at];
    status = __real_main(argc, argv, environment);
    return status;
}

/* The linker's `--wrap=main` puts this in the place of `main`. */
int __wrap_main(int argc, char **argv, char **environment) {
    return (stack_shift ? shifted_main : __real_main)(argc, argv, environment);
}

#ifdef __cplusplus
}
#endif

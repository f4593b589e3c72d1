/* Takes the calls that -fsanitize-coverage puts in a program. ../../trace.rs describes the output.
 *
 * It is both C and C++. It makes system calls by number, because a contest program may well have
 * its own `write`. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { LESS = 1, EQUAL = 2, GREATER = 4, ONE_LESS = 8, ONE_GREATER = 16, MOST_UNWINDINGS = 64 };

struct entry { uintptr_t address, site; };
struct site { uint32_t entries; uint8_t outcomes, is_reported; };

/* The marked assembly defines these. */
extern struct entry __start_cairn_sites[] __attribute__((weak));
extern struct entry __stop_cairn_sites[] __attribute__((weak));
extern struct { uintptr_t sites, fill; } cairn_build;

/* For each address of the code, 1 more than the site that returns there, or 0. */
static uint16_t *site_at;
static uintptr_t first_address, addresses;
/* The first one takes the calls of library code. */
static struct site *sites;
static unsigned unwindings;

static void *zeroed(uintptr_t bytes) {
    return mmap(0, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void index_sites(void) {
    struct entry *entry;
    uintptr_t last = 0;
    first_address = UINTPTR_MAX;
    for (entry = __start_cairn_sites; entry < __stop_cairn_sites; entry++) {
        if (entry->address < first_address) first_address = entry->address;
        if (entry->address > last) last = entry->address;
    }
    addresses = last ? last - first_address + 1 : 0;
    site_at = (uint16_t *)zeroed(addresses * sizeof *site_at);
    sites = (struct site *)zeroed((cairn_build.sites + 1) * (sizeof *sites + 2) + 64);
    for (entry = __start_cairn_sites; entry < __stop_cairn_sites; entry++)
        site_at[entry->address - first_address] = entry->site + 1;
}

static unsigned site_of(uintptr_t address) {
    return address - first_address < addresses ? site_at[address - first_address] : 0;
}

static char *put(char *end, const char *text) {
    while (*text) *end++ = *text++;
    return end;
}

static char *put_number(char *end, uint64_t number) {
    if (number >= 10) end = put_number(end, number / 10);
    *end++ = '0' + number % 10;
    return end;
}

/* Reports the innermost call that the program's own lines made. */
static _Unwind_Reason_Code report_own_call(struct _Unwind_Context *frame, void *unused) {
    char text[40], *end;
    unsigned site = site_of(_Unwind_GetIP(frame));
    (void)unused;
    if (!site) return _URC_NO_REASON;
    end = put(put_number(put(text, "\1cairn-unset "), site - 1), "\n");
    if (!sites[site].is_reported) syscall(SYS_write, 2L, text, end - text);
    sites[site].is_reported = 1;
    return _URC_END_OF_STACK;
}

/* The fill as a number of 32 or 64 bits, also after it was widened. */
static int is_fill(int64_t value) {
    return value == (int32_t)0xfefefefe || value == 0xfefefefe || value == (int64_t)0xfefefefefefefefe;
}

static void compared(void *caller, int64_t left, int64_t right, int is_unset) {
    struct site *site = &sites[site_of((uintptr_t)caller)];
    uint64_t difference = (uint64_t)left - (uint64_t)right;
    site->outcomes |= difference == 0 ? EQUAL : difference == 1 ? ONE_GREATER
        : difference == UINT64_MAX ? ONE_LESS : left < right ? LESS : GREATER;
    if (is_unset && !site->is_reported && unwindings < MOST_UNWINDINGS) {
        unwindings++;
        _Unwind_Backtrace(report_own_call, 0);
    }
}

#define CALLER __builtin_return_address(0)
/* With a constant, the left side is the program's own choice, and may be anything. */
#define TRACE_COMPARISONS(bytes, type, is_unset) \
    void __sanitizer_cov_trace_cmp##bytes(type left, type right) { \
        compared(CALLER, left, right, is_unset(left) || is_unset(right)); \
    } \
    void __sanitizer_cov_trace_const_cmp##bytes(type left, type right) { \
        compared(CALLER, left, right, is_unset(right)); \
    }
/* A short fill is too common a value to be trusted in library code. */
#define IS_FILL_BYTE(value) (value == (int8_t)0xfe && site_of((uintptr_t)CALLER))
#define IS_FILL_SHORT(value) (value == (int16_t)0xfefe && site_of((uintptr_t)CALLER))

TRACE_COMPARISONS(1, int8_t, IS_FILL_BYTE)
TRACE_COMPARISONS(2, int16_t, IS_FILL_SHORT)
TRACE_COMPARISONS(4, int32_t, is_fill)
TRACE_COMPARISONS(8, int64_t, is_fill)

#define TRACE_REALS(letter, type, bits) \
    void __sanitizer_cov_trace_cmp##letter(type left, type right) { \
        union { type real; bits whole; } one = {left}, other = {right}; \
        compared(CALLER, 2 * (left > right), 2 * (left < right), is_fill(one.whole) || is_fill(other.whole)); \
    }

TRACE_REALS(f, float, int32_t)
TRACE_REALS(d, double, int64_t)

void __sanitizer_cov_trace_switch(int64_t value, void *cases) {
    (void)cases;
    compared(CALLER, 0, 0, is_fill(value));
}

void __sanitizer_cov_trace_pc(void) {
    sites[site_of((uintptr_t)CALLER)].entries++;
}

/* A launcher has forked by now, so its own blocks are not filled for every run. */
static void fill_the_heap(void) {
    mallopt(M_PERTURB, 0xff ^ cairn_build.fill);
}

/* 1, 2 and 3 stand for themselves, and then each doubling counts as one more. */
static unsigned roughly(uint32_t count) {
    return count < 4 ? count : 33 - __builtin_clz(count);
}

static void report(void) {
    char *text = (char *)(sites + cairn_build.sites + 1), *end;
    uint64_t steps = 0;
    uintptr_t site;
    for (site = 1; site <= cairn_build.sites; site++) steps += sites[site].entries;
    end = put(put_number(put(text, "\1cairn-trace "), steps), " ");
    for (site = 1; site <= cairn_build.sites; site++) {
        unsigned mark = roughly(sites[site].entries) | sites[site].outcomes;
        *end++ = "0123456789abcdef"[mark / 16];
        *end++ = "0123456789abcdef"[mark % 16];
    }
    syscall(SYS_write, 2L, text, put(end, "\n") - text);
}

/* A launcher starts at 100, and the program's own constructors at 101 or later. */
static void (*before_the_launcher)(void) __attribute__((section(".init_array.00099"), used)) = index_sites;
static void (*after_the_launcher)(void) __attribute__((section(".init_array.00101"), used)) = fill_the_heap;
static void (*at_the_end)(void) __attribute__((section(".fini_array.00099"), used)) = report;

#ifdef __cplusplus
}
#endif

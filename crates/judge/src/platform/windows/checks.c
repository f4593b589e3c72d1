/* Takes the calls that -fsanitize puts in a program, and reports as the real library does.
 * MinGW has the checks but not that library. This file is both C and C++. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the compiler says of each check. Only some checks have types. */
struct type { uint16_t kind, form; char name[1]; };
struct check { const char *file; uint32_t line, column; const struct type *left, *right; };

static void fail(const struct check *check, const char *what, const char *type) {
    fprintf(stderr, "%s:%u:%u: runtime error: %s%s\n", check->file, check->line, check->column, what, type);
    fflush(stderr);
    _exit(1);
}

#define HANDLE(check_name, what, type) \
    void __ubsan_handle_##check_name(const struct check *check) { fail(check, what, type); }

HANDLE(add_overflow, "signed integer overflow: a sum does not fit in type ", check->left->name)
HANDLE(sub_overflow, "signed integer overflow: a difference does not fit in type ", check->left->name)
HANDLE(mul_overflow, "signed integer overflow: a product does not fit in type ", check->left->name)
HANDLE(negate_overflow, "signed integer overflow: a negation does not fit in type ", check->left->name)
HANDLE(divrem_overflow, "division by zero, or of the least value by -1", "")
HANDLE(out_of_bounds, "index out of bounds for type ", check->left->name)
HANDLE(type_mismatch, "use of a null pointer", "")
HANDLE(type_mismatch_v1, "use of a null pointer", "")
HANDLE(missing_return, "the end of a function is reached without returning a value", "")

static unsigned bits(const struct type *type) {
    return 1u << (type->form >> 1);
}

/* A shift of a negative value, or into the sign, does no harm. A wide exponent comes by address. */
void __ubsan_handle_shift_out_of_bounds(const struct check *check, uintptr_t value, uintptr_t exponent) {
    (void)value;
    if (bits(check->right) > 8 * sizeof exponent) exponent = *(const uintptr_t *)exponent;
    if (exponent >= bits(check->left)) fail(check, "shift exponent is out of range for type ", check->left->name);
}

#ifdef __cplusplus
}
#endif

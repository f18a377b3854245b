/* A test program lists its cases with TEST_CASES, and this harness supplies main().
 * `PROGRAM WORD` runs the cases whose names hold the word. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <CUnit/CUnit.h>
#include <stdlib.h>
#include <string.h>

#include <texeleye/texeleye.h>

#include "base/base.h"
#include "base/random.h"

typedef struct {
    const char *name;
    void (*run)(void);
} test_case;

extern const test_case test_cases[];

#define CASE(function) {#function, function}
#define TEST_CASES(...) const test_case test_cases[] = {__VA_ARGS__, {}}

/* Ends the case with a message. */
[[gnu::noreturn, gnu::format(printf, 3, 4)]]
void test_fail(const char *file, int line, const char *format, ...);

#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_THAT(condition, ...)                                                                 \
    ((condition) ? (void)CU_assertImplementation(CU_TRUE, __LINE__, "", __FILE__, "", CU_FALSE)    \
                 : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK_OK(ctx, call) CHECK_THAT((call) == TXE_OK, "%s: %s", #call, txe_message(ctx))

/* The call gives this status, and a message that holds `words`. */
#define CHECK_FAILS(ctx, call, status, words)                                                      \
    CHECK_THAT((call) == (status) && strstr(txe_message(ctx), words),                              \
               "%s should give %s with \"%s\"; the message is: %s", #call, #status, words,         \
               txe_message(ctx))

/* Ends the case, and shows it as skipped. */
[[gnu::noreturn]]
void test_skip(const char *reason);

/* Each new set of options costs a shader compile, so a quick run takes a seeded sixth of a
 * property test's rounds and leaves out the longest cases. THOROUGH=1 runs everything. */
bool test_is_thorough(void);
int test_next_round(int round);
void test_is_long(void); /* Skips the case in a quick run. */

/* Says what is being tried, for the message of a failure that follows. */
[[gnu::format(printf, 1, 2)]]
void test_trying(const char *format, ...);

/* Contexts that the harness owns, with texeleye-io registered: the machine's own GPU, and the
 * same cut down to what a Pi 3 offers. */
txe_context *test_gpu(void);
txe_context *test_small_gpu(void);
txe_context *test_gpu_with(unsigned disable, int max_texture_size);

/* One that picks the methods of a real GPU, even if it renders in software. */
txe_context *test_gpu_as_hardware(void);

/* An image, or zeroed memory, that the harness frees when the case ends. */
txe_image *test_image(txe_context *ctx);
void *test_alloc(size_t size);

/* The path of a file in the data set ($TEXELEYE_DATA, or ../shared/data). Skips the case if it
 * is not there. */
const char *test_data(const char *name);

/* A path in a folder that is removed when the program ends. */
const char *test_temp_path(const char *name);

#endif

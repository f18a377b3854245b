#include "tests/support/harness.h"

#include <CUnit/Basic.h>
#include <errno.h>
#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

#include <texeleye/io.h>

#include "core/gpu.h"

enum {
    MAX_CONTEXTS = 16
};

typedef struct owned {
    struct owned *next;
    txe_image *image;
    max_align_t block[];
} owned;

static struct {
    txe_context_opts opts;
    txe_context *ctx;
} contexts[MAX_CONTEXTS];

static owned *possessions;
static jmp_buf case_end;
static char trying[512];
static char temp_folder[] = "/tmp/texeleye-test-XXXXXX";
static bool has_temp_folder;
static int skipped;

void test_fail(const char *file, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    printf("%s:%d: in %s%s%s: ", file, line, CU_get_current_test()->pName,
           *trying ? ", trying " : "", trying);
    vprintf(format, args);
    puts("");
    va_end(args);
    CU_assertImplementation(CU_FALSE, line, "see above", file, "", CU_FALSE);
    longjmp(case_end, 1);
}

void test_skip(const char *reason) {
    printf("SKIPPED %s: %s\n", CU_get_current_test()->pName, reason);
    skipped++;
    longjmp(case_end, 1);
}

bool test_is_thorough(void) {
    const char *setting = getenv("THOROUGH");
    return setting && strcmp(setting, "1") == 0;
}

int test_next_round(int round) {
    txe_random random = {round};
    return round + 1 + (test_is_thorough() ? 0 : txe_random_below(&random, 11));
}

void test_is_long(void) {
    if (!test_is_thorough())
        test_skip("it is long, so it needs THOROUGH=1");
}

void test_trying(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(trying, sizeof trying, format, args);
    va_end(args);
}

txe_context *test_gpu_with(unsigned disable, int max_texture_size) {
    int i = 0;
    while (i < MAX_CONTEXTS - 1 && contexts[i].ctx &&
           (contexts[i].opts.disable != disable ||
            contexts[i].opts.max_texture_size != max_texture_size))
        i++;
    CHECK(i < MAX_CONTEXTS - 1);
    if (!contexts[i].ctx) {
        contexts[i].opts =
            (txe_context_opts){.disable = disable, .max_texture_size = max_texture_size};
        CHECK_OK(contexts[i].ctx, txe_context_create(&contexts[i].ctx, &contexts[i].opts));
        CHECK_OK(contexts[i].ctx, txe_io_register(contexts[i].ctx));
    }
    /* The one in use should be the one that stays bound. */
    for (int other = 0; contexts[other].ctx; other++)
        if (other != i)
            txe_context_release(contexts[other].ctx);
    return contexts[i].ctx;
}

txe_context *test_gpu(void) {
    return test_gpu_with(0, 0);
}

txe_context *test_small_gpu(void) {
    return test_gpu_with(
        TXE_FEATURE_EXACT_TEXELS | TXE_FEATURE_EXACT_LINEAR | TXE_FEATURE_PIXEL_BUFFERS, 2048);
}

txe_context *test_gpu_as_hardware(void) {
    txe_context *ctx = test_gpu_with(TXE_FEATURE_DMABUF, 8192);
    ctx->egl.software = false;
    if (strstr(ctx->version, "OpenGL ES 3"))
        ctx->features |= TXE_FEATURE_PIXEL_BUFFERS;
    return ctx;
}

void *test_alloc(size_t size) {
    owned *item = calloc(1, sizeof *item + size);
    CHECK(item);
    item->next = possessions;
    possessions = item;
    return item->block;
}

txe_image *test_image(txe_context *ctx) {
    test_alloc(0);
    possessions->image = txe_image_create(ctx);
    CHECK(possessions->image);
    return possessions->image;
}

static const char *join_path(const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = test_alloc(size);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

const char *test_data(const char *name) {
    const char *folder = getenv("TEXELEYE_DATA");
    const char *path = join_path(folder ? folder : "../shared/data", name);
    if (access(path, R_OK) != 0)
        test_skip("it needs the data set");
    return path;
}

const char *test_temp_path(const char *name) {
    has_temp_folder = has_temp_folder || mkdtemp(temp_folder);
    CHECK(has_temp_folder);
    return join_path(temp_folder, name);
}

static int remove_entry(const char *path, const struct stat *, [[maybe_unused]] int kind,
                        struct FTW *) {
    return remove(path);
}

static void run_current_case(void) {
    trying[0] = '\0';
    for (const test_case *each = test_cases; each->name; each++) {
        if (strcmp(each->name, CU_get_current_test()->pName) == 0) {
            void (*volatile run)(void) = each->run;
            if (!setjmp(case_end))
                run();
            break;
        }
    }
    while (possessions) {
        owned *item = possessions;
        possessions = item->next;
        txe_image_destroy(item->image);
        free(item);
    }
}

int main(int argc, char **argv) {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    CU_initialize_registry();
    CU_pSuite suite = CU_add_suite(program_invocation_short_name, nullptr, nullptr);
    for (const test_case *each = test_cases; each->name; each++)
        if (argc < 2 || strstr(each->name, argv[1]))
            CU_add_test(suite, each->name, run_current_case);
    CU_run_all_tests();
    int failed = (int)CU_get_number_of_tests_failed(), run = (int)CU_get_number_of_tests_run();
    printf("%s: %d passed, %d failed, %d skipped\n", program_invocation_short_name,
           run - failed - skipped, failed, skipped);
    CU_cleanup_registry();
    for (int i = 0; i < MAX_CONTEXTS; i++)
        txe_context_destroy(contexts[i].ctx);
    if (has_temp_folder)
        nftw(temp_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failed > 0 || run == 0;
}

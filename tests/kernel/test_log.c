#include "kernel/log.h"
#include "tests/support/harness.h"

static void every_drivers_form_gives_the_same_message(void) {
    static const char *const logs[] = {
        "0:11(3): warning: unused\n0:12(5): error: no txe_user_main\n0:12(9): error: and so\n",
        "0(12) : error: no main\r\n",
        "0:12: no main",
        "(0) : no main",
        "WARNING: 0:11: unused\nERROR: 0:12: no main \nERROR: 1 compilation errors.  No code.\n",
        "0:99(1): error: no main",
    };
    const char *text = "a;\n  b = 2; // c\n";
    txe_source source = {.lines_before = 10};
    txe_error error;
    CHECK(txe_tokenize(&source.tokens, "k.frag", text, strlen(text), &error) == TXE_OK);
    for (int i = 0; i < TXE_COUNT(logs); i++) {
        CHECK(txe_explain_log(&error, logs[i], &source) == 2);
        CHECK_THAT(strcmp(error.message, "k.frag:2: no main\n    b = 2;") == 0, "%s",
                   error.message);
    }
    txe_source_free(&source);
}

TEST_CASES(CASE(every_drivers_form_gives_the_same_message));

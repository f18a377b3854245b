#include <sys/stat.h>
#include <unistd.h>

#include "io/lines.h"
#include "io/output.h"
#include "io/series.h"
#include "tests/io/files.h"

#include "base/text.h"

static txe_error error;

/* The lines with a bar after each. */
static txe_status join_lines(char joined[64], const char *text, size_t size) {
    txe_lines lines = {
        .file = fmemopen((void *)text, size, "r"), .name = "a.txt", .error = &error, .limit = 8};
    txe_status status;
    *joined = '\0';
    while ((status = txe_lines_next(&lines)) == TXE_OK)
        txe_append(joined, 64, "%s|", lines.text);
    txe_lines_free(&lines);
    fclose(lines.file);
    return status;
}

static void lines_read_alike_however_they_were_saved(void) {
    const char *texts[] = {"a b\n\nc\n", "a b\r\n\r\nc", "a b\r\rc\r",
                           "\357\273\277a b\r\n\nc\r\n"};
    char joined[64];
    for (int i = 0; i < TXE_COUNT(texts); i++) {
        CHECK(join_lines(joined, texts[i], strlen(texts[i])) == TXE_END);
        CHECK_THAT(strcmp(joined, "a b||c|") == 0, "text %d gave %s", i, joined);
    }
    CHECK(join_lines(joined, BYTES("12345678\n123456789")) == TXE_ERR_LIMIT);
    CHECK(strstr(error.message, "a.txt: line 2: "));
    CHECK(join_lines(joined, BYTES("a\0b\0")) == TXE_ERR_DATA && strstr(error.message, "UTF-16"));
}

static txe_status write_text(const char *path, const char *text, txe_status outcome) {
    txe_output output;
    TXE_TRY(txe_output_open(&output, path, &error));
    fputs(text, output.file);
    txe_status status = txe_output_close(&output, outcome, &error);
    CHECK(access(output.temporary, F_OK) != 0);
    return status;
}

static void only_success_replaces_a_file(void) {
    const char *path = test_temp_path("kept");
    CHECK(write_text(path, "lost", TXE_ERR_DATA) == TXE_ERR_DATA && access(path, F_OK) != 0);
    CHECK(write_text(path, "old", TXE_OK) == TXE_OK && chmod(path, 0600) == 0);
    CHECK(write_text(path, "lost", TXE_ERR_DATA) == TXE_ERR_DATA);
    CHECK(strcmp(file_read(path, nullptr), "old") == 0);
    CHECK(write_text(path, "new", TXE_OK) == TXE_OK &&
          strcmp(file_read(path, nullptr), "new") == 0);
    struct stat about;
    CHECK(stat(path, &about) == 0 && (about.st_mode & 0777) == 0600);
}

static void a_link_stays_a_link(void) {
    const char *link = test_temp_path("link"), *loop = test_temp_path("loop");
    CHECK(symlink("pointed", link) == 0 && symlink("loop", loop) == 0);
    CHECK(write_text(link, "first", TXE_OK) == TXE_OK);
    CHECK(write_text(link, "second", TXE_OK) == TXE_OK);
    CHECK(strcmp(file_read(test_temp_path("pointed"), nullptr), "second") == 0);
    CHECK(write_text(loop, "", TXE_OK) == TXE_ERR_IO);
}

static void a_full_device_is_reported(void) {
    CHECK(write_text("/dev/full", "text", TXE_OK) == TXE_ERR_IO);
    CHECK(strstr(error.message, "cannot write /dev/full: No space left"));
}

static void only_a_number_is_put_in_a_name(void) {
    const char *names[][2] = {
        {"a%04d.png", "a0012.png"},
        {"%d", "12"},
        {"%3d", "012"},
        {"%s%n%d%", "%s%n12%"},
        {"5%%-%d", "5%-12"},
        {"my%20dog", "my%20dog"},
        {"%%d", "%%d"},
        {"%0999d", "%0999d"},
    };
    for (int i = 0; i < TXE_COUNT(names); i++) {
        char path[PATH_MAX];
        CHECK(txe_series_path(path, names[i][0], 12, &error) == TXE_OK);
        CHECK_THAT(strcmp(path, names[i][1]) == 0, "%s gave %s", names[i][0], path);
    }
}

TEST_CASES(CASE(lines_read_alike_however_they_were_saved), CASE(only_success_replaces_a_file),
           CASE(a_link_stays_a_link), CASE(a_full_device_is_reported),
           CASE(only_a_number_is_put_in_a_name));

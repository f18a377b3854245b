#include <texeleye/io.h>

#include "io/picture.h"
#include "tests/io/files.h"
#include "tests/support/picture.h"

static txe_error error;

static txe_status try_decode(const void *bytes, size_t size) {
    txe_picture decoded = {};
    txe_status status = txe_picture_decode(&decoded, bytes, size, 0, &error);
    txe_picture_free(&decoded);
    return status;
}

static void check_decodes_to(const char *file, size_t size, const char *pixels, size_t count) {
    test_trying("%s", file);
    txe_picture decoded = {};
    CHECK_THAT(txe_picture_decode(&decoded, file, size, 0, &error) == TXE_OK, "%s", error.message);
    CHECK(txe_picture_stride(&decoded) * decoded.height == count);
    CHECK(memcmp(decoded.pixels.data, pixels, count) == 0);
    txe_picture_free(&decoded);
}

static void every_kind_of_pnm_reads(void) {
    check_decodes_to(BYTES("P1 3 2\n010\n1 0 1"), BYTES("\377\0\377\0\377\0"));
    check_decodes_to(BYTES("P4 3 2\n\100\240"), BYTES("\377\0\377\0\377\0"));
    check_decodes_to(BYTES("P2\r\n# note\r\n3\t1 # more\r\n15\r\n0 1 15"), BYTES("\0\21\377"));
    check_decodes_to(BYTES("P3 1 1 1000 0 500 1000\n"), BYTES("\0\200\377"));
    check_decodes_to(BYTES("P5 2 1 255\n\n#"), BYTES("\n#"));
    check_decodes_to(BYTES("P5\r\n2 1\r\n255\r\nab"), BYTES("ab"));
    check_decodes_to(BYTES("P5 2 1 1023\n\3\377\1\0"), BYTES("\377\100"));
    check_decodes_to(BYTES("P6 1 1 3\n\0\1\3"), BYTES("\0\125\377"));
}

static void bad_pnm_is_refused_with_its_cause(void) {
    const char *files[][2] = {
        {"P5 2 2 255\nabc", "cut short"},      {"P2 1 1 9 10", "above the maximum"},
        {"P5 0 1 255\n", "no pixels"},         {"P5 1 1 0\na", "outside 1 to 65535"},
        {"P2 -1 1 9 1", "the width is not"},   {"P5 9999999999 1 255\n", "too large"},
        {"P6 9000 9000 255\n", "cannot hold"}, {"P5 60000 60000 255\n", "past the limit"},
    };
    for (int i = 0; i < TXE_COUNT(files); i++)
        CHECK_THAT(try_decode(files[i][0], strlen(files[i][0])) != TXE_OK &&
                       strstr(error.message, files[i][1]),
                   "%s: %s", files[i][0], error.message);
}

static uint8_t *encoded(const char *name, picture source, size_t *size) {
    const char *path = test_temp_path(name);
    txe_view view = picture_view(source);
    CHECK(txe_picture_save(path, &view, &error) == TXE_OK);
    return (uint8_t *)file_read(path, size);
}

static void a_file_that_is_cut_anywhere_is_refused(void) {
    const char *names[] = {"cut.png", "cut.jpg", "cut.ppm"};
    picture source = picture_noise(&(txe_random){1}, 19, 11, 3);
    for (int i = 0; i < TXE_COUNT(names); i++) {
        size_t size;
        uint8_t *file = encoded(names[i], source, &size);
        CHECK(try_decode(file, size) == TXE_OK);
        /* A JPEG's last two bytes are its end marker, and hold no pixels. */
        for (size_t cut = 0; cut < size - (i == 1 ? 2 : 0); cut++)
            CHECK_THAT(try_decode(file, cut) == TXE_ERR_DATA, "%s at %zu", names[i], cut);
    }
}

static void a_tiny_jpeg_cannot_claim_a_huge_size(void) {
    size_t size;
    uint8_t *file = encoded("huge.jpg", picture_black(8, 8, 1), &size);
    uint8_t *frame_header = memmem(file, size, "\377\300", 2);
    memset(frame_header + 5, 0x28, 4);
    CHECK(try_decode(file, size) == TXE_ERR_DATA);
    CHECK(strstr(error.message, "cannot hold 10280x10280"));
}

/* A white block in one corner of a wide picture, stored under each EXIF orientation. */
static void a_jpeg_is_turned_upright(void) {
    const char right[] = "01100110", bottom[] = "00110011";
    uint8_t exif[] =
        "\377\330\377\341\0\42Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0\0\0\0";
    picture stored = picture_black(24, 16, 1);
    for (int i = 0; i < 64; i++)
        *picture_at(stored, i % 8, i / 8) = 255;
    size_t size;
    const uint8_t *plain = encoded("plain.jpg", stored, &size);
    uint8_t *file = test_alloc(sizeof exif + size);
    memcpy(file, exif, sizeof exif);
    memcpy(file + sizeof exif, plain + 2, size - 2);
    for (int i = 0; i < 8; i++) {
        file[strlen("....LLExif..MM.*....NNTTFFCCCC.")] = i + 1;
        txe_picture got = {};
        CHECK(txe_picture_decode(&got, file, sizeof exif + size - 2, 0, &error) == TXE_OK);
        CHECK_THAT(got.width == (i < 4 ? 24 : 16) &&
                       txe_picture_sample(&got, right[i] == '1' ? got.width - 1 : 0,
                                          bottom[i] == '1' ? got.height - 1 : 0, 0) == 255,
                   "orientation %d", i + 1);
        txe_picture_free(&got);
    }
}

static void sixteen_bits_are_kept_when_asked(void) {
    const uint16_t levels[] = {0, 1, 256, 0x1234, 0xabcd, 65535};
    const char *names[] = {"wide.png", "wide.pgm"};
    txe_context *gpu = test_gpu();
    txe_image *image = test_image(gpu);
    txe_view view = txe_view_of(levels, TXE_LAYOUT_GREY16, 3, 2, 0);
    CHECK_OK(gpu, txe_upload(image, &view));
    for (int i = 0; i < TXE_COUNT(names); i++) {
        const char *path = test_temp_path(names[i]);
        CHECK_OK(gpu, txe_image_save(path, image));
        txe_picture got = {};
        CHECK(txe_picture_load(&got, path, TXE_PICTURE_KEEP_16_BITS, &error) == TXE_OK);
        CHECK(got.sample_bytes == 2 && memcmp(got.pixels.data, levels, sizeof levels) == 0);
        txe_picture_free(&got);
    }
    CHECK_FAILS(gpu, txe_image_save(test_temp_path("a.jpg"), image), TXE_ERR_ARGUMENT, ".png");
}

static void a_pfm_starts_at_the_bottom(void) {
    const char *path = test_temp_path("a.pfm"), head[] = "Pf\n1 2\n-1.0\n";
    CHECK(txe_pfm_save(path, (float[]){1, 2}, 1, 2, &error) == TXE_OK);
    size_t size;
    const char *file = file_read(path, &size);
    CHECK(size == strlen(head) + 8 && strncmp(file, head, strlen(head)) == 0);
    CHECK(memcmp(file + strlen(head), "\0\0\0\100\0\0\200\77", 8) == 0);
}

TEST_CASES(CASE(every_kind_of_pnm_reads), CASE(bad_pnm_is_refused_with_its_cause),
           CASE(a_file_that_is_cut_anywhere_is_refused), CASE(a_tiny_jpeg_cannot_claim_a_huge_size),
           CASE(a_jpeg_is_turned_upright), CASE(sixteen_bits_are_kept_when_asked),
           CASE(a_pfm_starts_at_the_bottom));

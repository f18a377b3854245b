/* Memory, and what is refused. */
#include "tests/stereo/scene.h"

static void vga_fits_the_boards(void) {
    size_t bytes, pair_bytes = 2 * 640 * 480 * 4;
    txe_context *ctx = test_small_gpu(), *pi4 = test_gpu_with(0, 4096);
    CHECK_OK(pi4, txe_stereo_memory(&bytes, pi4, 640, 480, nullptr));
    CHECK_THAT(bytes + pair_bytes <= 128'000'000, "%zu bytes", bytes);
    txe_stereo_opts fast = txe_stereo_fast();
    CHECK(txe_context_info(ctx).max_texture_size == 2048 && fast.disparities == 64);
    CHECK_OK(ctx, txe_stereo_memory(&bytes, ctx, 640, 480, &fast));
    CHECK_THAT(bytes + pair_bytes <= 32'000'000, "%zu bytes", bytes);
}

static void the_forecast_is_exact_and_a_second_pair_allocates_nothing(void) {
    txe_random random = {1};
    txe_context *ctx = test_gpu();
    for (int fast = 0; fast < 2; fast++) {
        txe_stereo_opts opts = fast ? txe_stereo_fast() : txe_stereo_defaults();
        txe_image *image = picture_upload(ctx, picture_noise(&random, 75, 41, 1));
        txe_image *disparity = test_image(ctx), *confidence = test_image(ctx);
        size_t bytes;
        CHECK_OK(ctx, txe_stereo_memory(&bytes, ctx, 75, 41, &opts));
        CHECK_OK(ctx, txe_stereo(disparity, confidence, image, image, &opts));
        CHECK_OK(ctx, txe_finish(ctx));
        txe_counters first = txe_context_counters(ctx);
        CHECK_OK(ctx, txe_stereo(disparity, confidence, image, image, &opts));
        txe_counters second = txe_context_counters(ctx);
        CHECK(second.textures_created == first.textures_created &&
              second.programs_compiled == first.programs_compiled);

        txe_context_trim(ctx);
        size_t before = txe_context_counters(ctx).texture_bytes;
        CHECK_OK(ctx, txe_stereo(test_image(ctx), test_image(ctx), image, image, &opts));
        CHECK(txe_context_counters(ctx).texture_bytes - before == bytes);
    }
}

static int number_after(const char *text, const char *words) {
    const char *found = strstr(text, words);
    CHECK_THAT(found, "no '%s' in: %s", words, text);
    return (int)strtol(found + strlen(words), nullptr, 10);
}

static void a_refusal_says_what_would_fit(void) {
    txe_context *ctx = test_small_gpu();
    txe_stereo_opts opts = txe_stereo_defaults();
    size_t bytes;
    CHECK_FAILS(ctx, txe_stereo_memory(&bytes, ctx, 640, 480, &opts), TXE_ERR_LIMIT, "2048");
    CHECK(strstr(txe_message(ctx), "the fast preset; 320x240 images with 32 disparities"));
    opts.disparities = number_after(txe_message(ctx), "What would fit: ");
    CHECK_OK(ctx, txe_stereo_memory(&bytes, ctx, 640, 480, &opts));
    opts.disparities++;
    CHECK(txe_stereo_memory(&bytes, ctx, 640, 480, &opts) == TXE_ERR_LIMIT);
    CHECK_FAILS(ctx, txe_stereo_memory(&bytes, ctx, 65536, 2048, nullptr), TXE_ERR_LIMIT,
                "would fit");

    txe_image *image = picture_upload(ctx, picture_black(320, 240, 1));
    opts.max_megabytes = 10;
    uint64_t textures = txe_context_counters(ctx).textures_created;
    CHECK_FAILS(ctx, txe_stereo(image, nullptr, image, image, &opts), TXE_ERR_LIMIT, "10 MB");
    CHECK(txe_context_counters(ctx).textures_created == textures);
    CHECK(txe_image_format(image) == TXE_FORMAT_GREY);
}

static void wrong_arguments_are_named(void) {
    txe_context *ctx = test_gpu();
    txe_image *out = test_image(ctx), *a = picture_upload(ctx, picture_black(8, 6, 1));
    txe_image *b = picture_upload(ctx, picture_black(9, 6, 1));
    CHECK_FAILS(ctx, txe_stereo(out, nullptr, a, b, nullptr), TXE_ERR_ARGUMENT,
                "8x6 and the right one 9x6");
    CHECK_FAILS(ctx, txe_stereo(out, nullptr, nullptr, b, nullptr), TXE_ERR_ARGUMENT, "NULL");
    CHECK_FAILS(ctx, txe_stereo(out, out, a, a, nullptr), TXE_ERR_ARGUMENT, "of its own");
    CHECK_FAILS(ctx, txe_stereo(nullptr, out, a, a, nullptr), TXE_ERR_ARGUMENT, "of its own");
    txe_stereo_opts opts = txe_stereo_defaults();
    opts.min_disparity = 200;
    CHECK_FAILS(ctx, txe_stereo(out, nullptr, a, a, &opts), TXE_ERR_ARGUMENT, "end at 263");
    opts.disparities = 257;
    CHECK_FAILS(ctx, txe_stereo(out, nullptr, a, a, &opts), TXE_ERR_ARGUMENT, "disparities is 257");
}

static void a_16_bit_gpu_says_that_it_cannot(void) {
    txe_context *ctx = test_gpu_with(TXE_FEATURE_HIGHP, 0);
    txe_image *image = picture_upload(ctx, picture_black(8, 6, 1));
    CHECK_FAILS(ctx, txe_stereo(image, nullptr, image, image, nullptr), TXE_ERR_UNSUPPORTED,
                "16 bits");
}

TEST_CASES(CASE(vga_fits_the_boards),
           CASE(the_forecast_is_exact_and_a_second_pair_allocates_nothing),
           CASE(a_refusal_says_what_would_fit), CASE(wrong_arguments_are_named),
           CASE(a_16_bit_gpu_says_that_it_cannot));

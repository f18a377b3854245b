#include <stdio.h>

#include <texeleye/kernel.h>

#include "tests/support/picture.h"

static txe_kernel *compile(txe_context *ctx, const char *text, txe_dialect dialect) {
    txe_kernel *kernel;
    CHECK_OK(ctx, txe_kernel_create(&kernel, ctx, text, dialect));
    return kernel;
}

static picture run(txe_kernel *kernel, txe_image *image, const txe_kernel_opts *opts) {
    txe_context *ctx = txe_image_context(image);
    txe_image *out = test_image(ctx);
    CHECK_OK(ctx, txe_kernel_run(out, image, kernel, opts));
    return picture_download(out);
}

static picture run_once(txe_context *ctx, const char *text, txe_dialect dialect, picture src,
                        const txe_kernel_opts *opts) {
    txe_kernel *kernel = compile(ctx, text, dialect);
    picture out = run(kernel, picture_upload(ctx, src), opts);
    txe_kernel_destroy(kernel);
    return out;
}

static void check_colour(txe_context *ctx, txe_kernel *kernel, int red, int green, int blue) {
    const uint8_t *got = run(kernel, picture_upload(ctx, picture_black(1, 1, 1)), nullptr).bytes;
    CHECK_THAT(got[0] == red && got[1] == green && got[2] == blue, "%d %d %d should be %d %d %d",
               got[0], got[1], got[2], red, green, blue);
}

static picture shifted(picture src, int dx, int dy) {
    picture out = picture_black(src.width, src.height, 3);
    for (int i = 0; i < src.width * src.height * 3; i++)
        out.bytes[i] = picture_get(src, i / 3 % src.width + dx, i / 3 / src.width + dy,
                                   i % src.channels, TXE_BORDER_REPLICATE);
    return out;
}

static void neighbours_are_exact_in_grey_and_colour(void) {
    static const char *const texts[] = {
        "void main() { gl_FragColor = txe_neighbour(2, -1); }",
        "varying float x, y; uniform float width, height; uniform sampler2D txtr;\n"
        "void main() { gl_FragColor = texture(txtr, vec2(x + 2.0 / width, y - 1.0 / height), 0.0); "
        "}"};
    for (int dialect = 0; dialect < 2; dialect++) {
        txe_context *ctx = test_gpu();
        txe_kernel *kernel = compile(ctx, texts[dialect], dialect);
        txe_random random = {1};
        for (int round = 0; round < 30; round = test_next_round(round)) {
            picture src =
                round ? picture_awkward(&random, round, 0) : picture_noise(&random, 2047, 3, 3);
            CHECK_PICTURE(run(kernel, picture_upload(ctx, src), nullptr), shifted(src, 2, -1), 0);
        }
        txe_kernel_destroy(kernel);
    }
}

static void iterations_read_the_result_before(void) {
    txe_random random = {2};
    picture src = picture_noise(&random, 37, 11, 3);
    const char *text = "void main() { gl_FragColor = txe_neighbour(txe_iteration, 0); }";
    CHECK_PICTURE(run_once(test_small_gpu(), text, TXE_DIALECT_TEXELEYE, src,
                           &(txe_kernel_opts){.iterations = 4}),
                  shifted(src, 0 + 1 + 2 + 3, 0), 0);
}

static void positions_are_exact_far_from_the_corner(void) {
    txe_random random = {4};
    picture src = picture_noise(&random, 2, 2047, 1);
    const char *text = "void main() { gl_FragColor = txe_pixel_at(txe_position); }";
    CHECK_PICTURE(run_once(test_gpu(), text, TXE_DIALECT_TEXELEYE, src, nullptr),
                  shifted(src, 0, 0), 0);
}

static void the_output_has_a_size_of_its_own(void) {
    const char *text = "void main() { gl_FragColor.rgb = vec3(txe_position.y, txe_size.x,\n"
                       "                                     txe_output_size.x) / 255.0; }";
    picture out = run_once(test_gpu(), text, TXE_DIALECT_TEXELEYE, picture_black(21, 5, 1),
                           &(txe_kernel_opts){1, 7, 40});
    CHECK(out.width == 7 && out.height == 40);
    CHECK(memcmp(picture_at(out, 3, 39), (uint8_t[]){39, 21, 7}, 3) == 0);
}

static void further_images_come_by_name(void) {
    txe_context *ctx = test_gpu();
    txe_random random = {3};
    picture src = picture_noise(&random, 13, 6, 1);
    const char *text =
        "invert,shader:%s=input:code='uniform sampler2D other; uniform vec2 other_size;"
        "void main() { gl_FragColor = txe_neighbour(other, other_size - 12.0); }'";
    for (int i = 0; i < 2; i++) {
        char pipeline[256];
        snprintf(pipeline, sizeof pipeline, text, i ? "other" : "with");
        CHECK_PICTURE(picture_run(ctx, src, pipeline), shifted(src, 1, -6), 0);
    }
    txe_kernel *kernel =
        compile(ctx, "uniform sampler2D b; void main() { gl_FragColor = txe_pixel(b); }",
                TXE_DIALECT_TEXELEYE);
    txe_image *image = picture_upload(ctx, picture_black(13, 6, 3));
    CHECK_FAILS(ctx, txe_kernel_run(image, image, kernel, nullptr), TXE_ERR_ARGUMENT,
                "'b' has not been");
    CHECK_FAILS(ctx, txe_kernel_set_int(kernel, "b", 1), TXE_ERR_ARGUMENT, "takes an image");
    CHECK_OK(ctx, txe_kernel_set_image(kernel, "b", picture_upload(ctx, src)));
    CHECK_PICTURE(run(kernel, image, nullptr), shifted(src, 0, 0), 0);
    txe_kernel_destroy(kernel);
}

static void uniforms_are_set_by_name(void) {
    txe_context *ctx = test_gpu();
    txe_kernel *kernel =
        compile(ctx,
                "uniform int count; uniform vec2 points[4]; uniform bool on;\n"
                "uniform float spare, width; void main() {\n"
                "gl_FragColor.rgb = vec3(count, points[1].y, on ? 9.0 : width) / 255.0; }",
                TXE_DIALECT_TEXELEYE);
    check_colour(ctx, kernel, 0, 0, 0);
    CHECK_OK(ctx, txe_kernel_set_int(kernel, "count", 7));
    CHECK_OK(ctx, txe_kernel_set(kernel, "points", (float[]){1, 2, 3, 4, 5, 6, 7, 8}, 8));
    CHECK_OK(ctx, txe_kernel_set_int(kernel, "on", true));
    CHECK_FAILS(ctx, txe_kernel_set_float(kernel, "count", 0.5F), TXE_ERR_ARGUMENT,
                "whole numbers");
    CHECK_FAILS(ctx, txe_kernel_set_int(kernel, "count", (1 << 24) + 1), TXE_ERR_ARGUMENT, "whole");
    CHECK_FAILS(ctx, txe_kernel_set_float(kernel, "width", NAN), TXE_ERR_ARGUMENT, "finite");
    CHECK_FAILS(ctx, txe_kernel_set(kernel, "points", (float[10]){}, 10), TXE_ERR_ARGUMENT,
                "2 numbers for each of up to 4");
    CHECK_FAILS(ctx, txe_kernel_set_int(kernel, "spare", 1), TXE_ERR_ARGUMENT,
                "declared but unused");
    CHECK_FAILS(ctx, txe_kernel_set_int(kernel, "cont", 1), TXE_ERR_ARGUMENT,
                "not declared (the kernel takes count, on, points, width); did you mean 'count'?");
    check_colour(ctx, kernel, 7, 4, 9);
    CHECK_OK(ctx, txe_kernel_set(kernel, "points", (float[]){1, 2}, 2));
    check_colour(ctx, kernel, 7, 0, 9);
    txe_kernel_destroy(kernel);
}

static void defaults_are_lifted(void) {
    static const struct {
        const char *declarations, *value;
        int wanted;
    } cases[] = {
        {"uniform float K = 1.5e+1;", "K", 15},
        {"uniform highp int a = -3, b, c = 0x10;", "c - a + b", 19},
        {"uniform float K\n= /* ; */ 7 / 2 * 2.f - -(1 + .5) * 2;", "K", 9},
        {"#define N (1 + 1)\nconst float B = 7.0;\nuniform float K = B / N * 2.0;", "K", 7},
        {"uniform vec3 v = vec3(4), w = vec3(vec2(1, 2), 3);", "v.z + w.y", 6},
        {"uniform mat2 m = mat2(5.0);", "m[1][1] + m[0][1]", 5},
        {"uniform float w[3] = float[3](1, 2, 3), u[2] = {4, 5};", "w[2] + u[1]", 8},
        {"uniform bool filter = true;", "filter", 1},
    };
    txe_context *ctx = test_gpu();
    for (int i = 0; i < TXE_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "%s\nvoid main() { gl_FragColor.z = float(%s) / 255.0; }",
                 cases[i].declarations, cases[i].value);
        test_trying("%s", text);
        txe_kernel *kernel = compile(ctx, text, TXE_DIALECT_SHADERCL);
        check_colour(ctx, kernel, cases[i].wanted, 0, 0);
        txe_kernel_destroy(kernel);
    }
}

static void errors_name_the_users_line(void) {
    static const char *const cases[][2] = {
        {"void main() {\r\n/* \xc3\xa9\r\n*/\r\n  gl_FragColor = oops;\r\n}", "kernel:4: "},
        {"\xef\xbb\xbf#version 100\r#line 70\rvoid main() {\r  oops();\r}", "kernel:4: "},
        {"uniform float a\n = 1.0;\nvoid main() { gl_FragColor = vec4(a) }\n", "kernel:3: "},
        {"void main() {\n  gl_FragColor = vec4(1.0);\n\n\n", "kernel:2: "},
        {"\nuniform float a = sin(1.0);\nvoid main() {}", "kernel:2: cannot work out"},
        {"\n\nuniform vec2 a = 1.0;\nvoid main() { gl_FragColor.xy = a; }",
         "kernel:3: uniform 'a'"},
        {"\n#extension GL_OES_standard_derivatives : enable\nvoid main() {}",
         "kernel:2: a kernel is"},
        {"void main() {}\n/* open", "kernel:2: this comment"},
        {"void main() {\n \xe2\x80\x9c }", "kernel:2: the byte 0xe2"},
        {"", "kernel:1: a kernel needs"},
    };
    txe_context *ctx = test_gpu();
    txe_kernel *kernel;
    for (int i = 0; i < 2 * TXE_COUNT(cases); i++) {
        test_trying("%s", cases[i / 2][0]);
        CHECK_FAILS(ctx, txe_kernel_create(&kernel, ctx, cases[i / 2][0], i % 2), TXE_ERR_SHADER,
                    cases[i / 2][1]);
        CHECK(!kernel && !strstr(txe_message(ctx), "txe_user_"));
    }
}

static void shadercl_sees_blue_first_and_black_where_it_writes_nothing(void) {
    picture src = picture_black(2, 2, 3);
    memcpy(src.bytes, (uint8_t[]){10, 20, 30}, 3);
    const char *text = "varying float x; varying float y; uniform sampler2D txtr;\n"
                       "void main() { vec4 c = texture2D(txtr, vec2(0.0), 0.0);\n"
                       "  if (y < 0.5 && x > 0.5) gl_FragColor = vec4(c.x, 0, c.w, 0); }";
    picture out = run_once(test_small_gpu(), text, TXE_DIALECT_SHADERCL, src, nullptr);
    CHECK(memcmp(out.bytes, (uint8_t[12]){0, 0, 0, 255, 0, 30}, 12) == 0);
}

static void shadercl_may_be_as_lenient_as_a_desktop(void) {
    txe_context *ctx = test_gpu();
    const char *text = "#version 120\nuniform int sample = 3;\n"
                       "float max(float a, float b, float c) { return max(a, max(b, c)); }\n"
                       "float round(float a) { if (a < 0) return 0; return a + 1; }\n"
                       "void main() { float sum = 0, floor = 2.0f;\n"
                       "  for (int i = 0; i <= sample; i++) sum += 2 * i % 5;\n"
                       "  while (floor < 9) floor *= 2;\n"
                       "  gl_FragColor = vec4(sum, floor, round(max(1, 5, 2)), 1) / 255; }";
    txe_kernel *kernel;
    if (txe_kernel_create(&kernel, ctx, text, TXE_DIALECT_SHADERCL) != TXE_OK &&
        strstr(txe_message(ctx), "This GPU does not mix"))
        test_skip("it needs GL_EXT_shader_implicit_conversions");
    CHECK_THAT(kernel, "%s", txe_message(ctx));
    check_colour(ctx, kernel, 6, 16, 7);
    CHECK_OK(ctx, txe_kernel_set_int(kernel, "sample", 1));
    check_colour(ctx, kernel, 6, 16, 2);
    txe_kernel_destroy(kernel);
}

static void save(const char *path, const char *declarations, const char *colour) {
    FILE *file = fopen(path, "w");
    CHECK(file);
    fprintf(file, "%s\nvoid main() { gl_FragColor.rgb = vec3(%s) / 255.0; }\n", declarations,
            colour);
    fclose(file);
}

static void count_warning(void *count, const char *message) {
    *(int *)count += strstr(message, "edited.frag") != nullptr;
}

static void watching_keeps_the_last_good_kernel_and_its_settings(void) {
    int warnings = 0;
    txe_context *ctx;
    txe_context_opts opts = {.warn = count_warning, .user = &warnings};
    CHECK_OK(ctx, txe_context_create(&ctx, &opts));
    txe_image *image = txe_image_create(ctx);
    const char *path = test_temp_path("edited.frag");
    txe_kernel *kernel;
    save(path, "uniform float a;", "a");
    CHECK_OK(ctx, txe_kernel_load(&kernel, ctx, path, TXE_DIALECT_TEXELEYE));
    CHECK_OK(ctx, txe_kernel_set_float(kernel, "a", 5));
    CHECK_OK(ctx, txe_kernels_watch(ctx, true));

    static const struct {
        const char *declarations, *colour;
        int level, warnings;
    } edits[] = {{"uniform float a;", "a + 1.0", 6, 0},
                 {"uniform float a;", "a +", 6, 1},
                 {"uniform sampler2D b;", "txe_pixel(b)", 6, 2},
                 {"", "9", 9, 2},
                 {"uniform float a = 1.0;", "2.0 * a", 10, 2}};
    for (int i = 0; i < 2 * TXE_COUNT(edits); i++) {
        uint8_t level = 0;
        txe_view view = txe_view_of(&level, TXE_LAYOUT_GREY, 1, 1, 0);
        if (i % 2 == 0)
            save(path, edits[i / 2].declarations, edits[i / 2].colour);
        CHECK_OK(ctx, txe_upload(image, &view));
        CHECK_OK(ctx, txe_kernel_run(image, image, kernel, nullptr));
        CHECK_OK(ctx, txe_download(&view, image));
        CHECK(level == edits[i / 2].level && warnings == edits[i / 2].warnings);
    }
    txe_kernel_destroy(kernel);
    txe_image_destroy(image);
    txe_context_destroy(ctx);
}

TEST_CASES(CASE(neighbours_are_exact_in_grey_and_colour), CASE(iterations_read_the_result_before),
           CASE(positions_are_exact_far_from_the_corner), CASE(the_output_has_a_size_of_its_own),
           CASE(further_images_come_by_name), CASE(uniforms_are_set_by_name),
           CASE(defaults_are_lifted), CASE(errors_name_the_users_line),
           CASE(shadercl_sees_blue_first_and_black_where_it_writes_nothing),
           CASE(shadercl_may_be_as_lenient_as_a_desktop),
           CASE(watching_keeps_the_last_good_kernel_and_its_settings));

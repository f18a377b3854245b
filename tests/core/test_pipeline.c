#include "tests/support/picture.h"

#include "base/text.h"

static void mistakes_are_pointed_at(void) {
    static const char *const cases[][2] = {
        {"gray,gausian", "did you mean 'gaussian'?\n  gray,gausian\n       ^^^^^^^"},
        {"grey", "did you mean 'gray'"},
        {"gaussian:sigam=2", "did you mean 'sigma'?\n  gaussian:sigam=2\n           ^^^^^"},
        {"gaussian:size=4", "an odd number from 1 to 255\n  gaussian:size=4\n                ^"},
        {"gaussian:border=replicat", "did you mean 'replicate'"},
        {"gaussian:sigma=nan", "sigma must be a number"},
        {"gaussian:size=3:size=5", "given twice"},
        {"gaussian:size=", "expected a value"},
        {"gaussian=5", "as in gaussian:size=5"},
        {"gray sobel", "expected ','"},
        {"gray,,sobel", "name of a stage"},
        {"", "name of a stage"},
        {"gray:size=3", "it has none"},
        {"save", "needs the option as"},
        {"save:as='open", "never closed"},
        {"save:as=[1,x]", "holds numbers"},
        {"save:as=sharp,recall:with=shrp", "did you mean 'sharp'"},
    };
    txe_context *ctx = test_gpu();
    txe_pipeline *pipeline;
    for (int i = 0; i < TXE_COUNT(cases); i++) {
        test_trying("%s", cases[i][0]);
        CHECK_FAILS(ctx, txe_pipeline_create(&pipeline, ctx, cases[i][0]), TXE_ERR_SYNTAX,
                    cases[i][1]);
        CHECK(!pipeline);
    }
}

static void too_many_stages_are_refused(void) {
    char text[5 * TXE_MAX_STAGES + 8] = "copy";
    for (int i = 0; i < TXE_MAX_STAGES; i++)
        txe_append(text, sizeof text, ",copy");
    txe_pipeline *pipeline;
    CHECK_FAILS(test_gpu(), txe_pipeline_create(&pipeline, test_gpu(), text), TXE_ERR_LIMIT,
                "256 stages");
}

static void spaces_case_and_quotes_change_nothing(void) {
    txe_random random = {1};
    picture src = picture_noise(&random, 21, 13, 3);
    CHECK_PICTURE(
        picture_run(test_gpu(), src,
                    "\xef\xbb\xbf Gray ,\r\n\tGAUSSIAN : Size = '3' : border=\"Reflect\"\r\n"),
        picture_run(test_gpu(), src, "gray,gaussian:size=3:border=reflect"), 0);
}

static void saved_images_are_not_touched_by_later_stages(void) {
    txe_random random = {2};
    picture src = picture_noise(&random, 21, 13, 1);
    CHECK_PICTURE(picture_run(test_gpu(), src, "sobel,save:as='a,b',invert,recall:with='a,b'"),
                  picture_run(test_gpu(), src, "sobel"), 0);
    CHECK_PICTURE(picture_run(test_gpu(), src, "invert,recall:with=input"), src, 0);
}

static void fusing_changes_no_result(void) {
    static const char *const pipelines[] = {"gaussian,invert,threshold:value=120",
                                            "sobel:scale=0.3,invert",
                                            "gray,invert,invert,invert,invert,invert,threshold"};
    txe_random random = {3};
    for (int i = 0; i < 2 * TXE_COUNT(pipelines); i++) {
        picture src = picture_noise(&random, 37, 23, i % 2 ? 3 : 1);
        picture apart = picture_run(test_gpu_with(TXE_FEATURE_FUSING, 0), src, pipelines[i / 2]);
        CHECK_PICTURE(picture_run(test_gpu(), src, pipelines[i / 2]), apart, 0);
    }
}

static void note_pass(void *names, const txe_pass_info *pass) {
    txe_append(names, 256, "%s ", pass->name);
}

static void the_main_job_from_yuyv_takes_three_passes(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = test_image(ctx);
    txe_view view = txe_view_of(test_alloc(64 * 48 * 2), TXE_LAYOUT_YUYV, 64, 48, 0);
    txe_pipeline *pipeline;
    char names[256] = "";
    CHECK_OK(ctx, txe_pipeline_create(&pipeline, ctx, "gray,gaussian:size=3,sobel,threshold"));
    CHECK(txe_pipeline_wants_grey(pipeline));
    txe_context_trace(ctx, &(txe_tracer){.pass = note_pass, .user = names});
    CHECK_OK(ctx, txe_upload_grey(image, &view));
    CHECK_OK(ctx, txe_pipeline_run(image, image, pipeline));
    txe_context_trace(ctx, nullptr);
    txe_pipeline_destroy(pipeline);
    CHECK_THAT(strcmp(names, "unpack_grey+rescale gaussian3 sobel+threshold ") == 0, "%s", names);
}

TEST_CASES(CASE(mistakes_are_pointed_at), CASE(too_many_stages_are_refused),
           CASE(spaces_case_and_quotes_change_nothing),
           CASE(saved_images_are_not_touched_by_later_stages), CASE(fusing_changes_no_result),
           CASE(the_main_job_from_yuyv_takes_three_passes));

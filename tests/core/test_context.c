#include "tests/support/picture.h"

#include <EGL/egl.h>
#include <pthread.h>

#include <texeleye/interop.h>

#include "platform/egl.h"

/* No CHECK in here: it also runs on other threads. */
static bool inverts(txe_context *ctx, int rounds) {
    txe_image *image = txe_image_create(ctx);
    bool right = true;
    for (int i = 0; i < rounds && right; i++) {
        uint8_t pixels[3] = {(uint8_t)i, 7, 250};
        txe_view view = txe_view_of(pixels, TXE_LAYOUT_GREY, 3, 1, 0);
        right = !txe_upload(image, &view) && !txe_invert(image, image) &&
                !txe_download(&view, image) && pixels[0] == 255 - (uint8_t)i && pixels[2] == 5;
    }
    txe_image_destroy(image);
    return right;
}

static void destroying_one_context_leaves_another(void) {
    txe_context *a, *b;
    CHECK_OK(a, txe_context_create(&a, nullptr));
    CHECK_OK(b, txe_context_create(&b, nullptr));
    CHECK(inverts(a, 1) && inverts(b, 1) && inverts(a, 1));
    txe_context_destroy(b);
    CHECK(inverts(a, 1));
    txe_context_destroy(a);
}

static void *work_alone(void *right) {
    txe_context *ctx;
    *(bool *)right = txe_context_create(&ctx, nullptr) == TXE_OK && inverts(ctx, 200);
    txe_context_destroy(ctx);
    return nullptr;
}

static void two_threads_have_a_context_each(void) {
    pthread_t threads[2];
    bool right[2] = {false, false};
    for (int i = 0; i < 2; i++)
        CHECK(pthread_create(&threads[i], nullptr, work_alone, &right[i]) == 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], nullptr);
    CHECK(right[0] && right[1]);
}

static void *borrow(void *ctx) {
    bool right = inverts(ctx, 1);
    txe_context_release(ctx);
    return right ? ctx : nullptr;
}

static bool works_on_another_thread(txe_context *ctx) {
    pthread_t thread;
    void *right = nullptr;
    CHECK(pthread_create(&thread, nullptr, borrow, ctx) == 0);
    pthread_join(thread, &right);
    return right;
}

static void a_context_moves_between_threads(void) {
    txe_context *ctx;
    CHECK_OK(ctx, txe_context_create(&ctx, nullptr));
    CHECK(works_on_another_thread(ctx));
    CHECK(inverts(ctx, 1));
    CHECK(!works_on_another_thread(ctx) && strstr(txe_message(ctx), "txe_context_release"));
    txe_context_release(ctx);
    CHECK(works_on_another_thread(ctx));
    txe_context_destroy(ctx);
}

static void a_failed_create_keeps_its_message(void) {
    txe_context *ctx;
    CHECK_FAILS(ctx, txe_context_create(&ctx, &(txe_context_opts){.device = "/no/such/node"}),
                TXE_ERR_IO, "/no/such/node");
    CHECK(!inverts(ctx, 1) && strstr(txe_message(ctx), "/no/such/node"));
    txe_context_destroy(ctx);
}

static void a_callers_context_shares_textures_and_keeps_its_state(void) {
    txe_egl callers;
    txe_error error;
    CHECK(txe_egl_open(&callers, nullptr, &error) == TXE_OK &&
          txe_egl_enter(&callers, &error) == TXE_OK);
    uint8_t pixels[8] = {1, 2, 3, 255, 40, 50, 60, 255};
    GLuint texture, result, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

    txe_context *ctx;
    CHECK_OK(ctx, txe_context_wrap(&ctx, nullptr));
    txe_image *image = txe_image_create(ctx);
    CHECK_FAILS(ctx, txe_import_texture(image, 9999, 2, 1), TXE_ERR_ARGUMENT, "9999");
    CHECK_OK(ctx, txe_import_texture(image, texture, 2, 1));
    CHECK_OK(ctx, txe_invert(image, image));
    CHECK_OK(ctx, txe_export_texture(&result, image));

    GLint bound;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    CHECK(eglGetCurrentContext() == callers.own.context && bound == (GLint)texture &&
          !glIsEnabled(GL_SCISSOR_TEST));
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, result, 0);
    glReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    CHECK(memcmp(pixels, (uint8_t[]){254, 253, 252, 255, 215, 205, 195, 255}, 8) == 0);
    txe_image_destroy(image);
    txe_context_destroy(ctx);
    CHECK(glIsTexture(texture));
    txe_egl_close(&callers);
}

static void images_of_another_context_are_refused(void) {
    txe_image *foreign = picture_upload(test_small_gpu(), picture_black(2, 2, 1));
    txe_context *ctx = test_gpu();
    txe_image *image = test_image(ctx);
    CHECK_FAILS(ctx, txe_copy(image, foreign), TXE_ERR_ARGUMENT, "another context");
    CHECK_FAILS(ctx, txe_copy(image, image), TXE_ERR_ARGUMENT, "empty");
    CHECK_FAILS(ctx, txe_copy(image, nullptr), TXE_ERR_ARGUMENT, "NULL");
}

TEST_CASES(CASE(destroying_one_context_leaves_another), CASE(two_threads_have_a_context_each),
           CASE(a_context_moves_between_threads), CASE(a_failed_create_keeps_its_message),
           CASE(a_callers_context_shares_textures_and_keeps_its_state),
           CASE(images_of_another_context_are_refused));

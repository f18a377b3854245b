#include "tests/faults/faults.h"

static txe_status sense_recover_and_fill(txe_context *ctx, const void *path) {
    static uint8_t bytes[6 * 5] = {10, 0, 200, 90};
    txe_view view = txe_view_of(bytes, TXE_LAYOUT_GREY, 6, 5, 0);
    txe_image *image = txe_image_create(ctx);
    txe_measurements taken = {};
    bool failed =
        txe_upload(image, &view) || txe_sense(&taken, image, 0.5, 1) ||
        txe_measurements_save(path, ctx, &taken) || txe_measurements_load(&taken, ctx, path) ||
        txe_recover(image, &taken, &(txe_recover_opts){1, 1}) || txe_fill(image, image, nullptr);
    failed = txe_finish(ctx) || failed;
    txe_measurements_free(&taken);
    txe_image_destroy(image);
    return failed ? TXE_ERR_MEMORY : TXE_OK;
}

static void images_survive(void) {
    fail_each_in_turn(test_gpu(), sense_recover_and_fill, test_temp_path("a.txs"));
}

static txe_status find_vector(txe_context *ctx, const void *) {
    static const float matrix[] = {1, 0, 1, 0, 1, 1}, measurements[] = {2, 2};
    float found[3];
    TXE_TRY(txe_recover_sparse(found, nullptr, ctx, matrix, 2, 3, measurements));
    CHECK(found[0] == 0 && found[1] == 0 && found[2] == 2);
    return TXE_OK;
}

static void sparse_vectors_survive(void) {
    fail_each_in_turn(test_gpu(), find_vector, nullptr);
}

TEST_CASES(CASE(images_survive), CASE(sparse_vectors_survive));

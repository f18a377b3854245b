/* Keeps a quarter as many numbers as a picture has, and rebuilds it from them.
 *
 *     sense_and_recover photo.png rebuilt.png
 */
#include <stdio.h>

#include <texeleye/texeleye.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: sense_and_recover PICTURE RESULT\n");
        return 2;
    }
    txe_context *gpu;
    txe_measurements taken = {0};
    bool failed = txe_context_create(&gpu, NULL);
    txe_image *image = txe_image_create(gpu);
    failed = failed || txe_image_load(image, argv[1]) || txe_sense(&taken, image, 0.25, 1) ||
             txe_recover(image, &taken, NULL) || txe_image_save(argv[2], image);
    if (failed)
        fprintf(stderr, "sense_and_recover: %s\n", txe_message(gpu));
    else
        printf("{\"measurements\": %zu}\n", taken.count);
    txe_measurements_free(&taken);
    txe_image_destroy(image);
    txe_context_destroy(gpu);
    return failed;
}

#include "tests/detect/shapes.h"

picture picture_filled(int width, int height, int level) {
    picture p = picture_black(width, height, 1);
    memset(p.bytes, level, (size_t)width * height);
    return p;
}

picture picture_speckle(txe_random *random, int width, int height, double density) {
    picture p = picture_black(width, height, 1);
    for (int i = 0; i < width * height; i++)
        p.bytes[i] = txe_random_uniform(random) < density ? 1 + txe_random_below(random, 255) : 0;
    return p;
}

picture picture_awkward_mask(txe_random *random, int round, double density) {
    static const int widths[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 63, 64, 65, 128, 639, 640, 641};
    int width = round < TXE_COUNT(widths) ? widths[round] : 1 + txe_random_below(random, 150);
    return picture_speckle(random, width, 1 + txe_random_below(random, width > 600 ? 12 : 70),
                           density);
}

void paint_segment(picture p, int x1, int y1, int x2, int y2) {
    int steps = txe_max(abs(x2 - x1), abs(y2 - y1));
    for (int i = 0; i <= steps; i++) {
        double part = (double)i / txe_max(steps, 1);
        *picture_at(p, (int)lround(x1 + part * (x2 - x1)), (int)lround(y1 + part * (y2 - y1))) =
            255;
    }
}

void paint_disc(picture p, double x, double y, double radius, const int *colour) {
    for (int j = 0; j < p.height; j++) {
        for (int i = 0; i < p.width; i++) {
            double cover = fmin(radius + 0.5 - hypot(i - x, j - y), 1);
            uint8_t *pixel = picture_at(p, i, j);
            for (int c = 0; c < p.channels && cover > 0; c++)
                pixel[c] = (uint8_t)lround(pixel[c] + cover * (colour[c] - pixel[c]));
        }
    }
}

void add_noise(picture p, txe_random *random, double deviation) {
    for (int i = 0; i < p.width * p.height * p.channels; i++)
        p.bytes[i] =
            txe_clamp((int)lround(p.bytes[i] + deviation * txe_random_normal(random)), 0, 255);
}

txe_context *gpu_for(int round) {
    unsigned missing = TXE_FEATURE_ALL & ~TXE_FEATURE_HIGHP;
    return round % 4 == 3 ? test_gpu_with(missing, 2048) : test_gpu();
}

#include "math/sampling.h"

#include "base/layout.h"

txe_sampler txe_sampler_start(const txe_measurements *measurements, int channel,
                              txe_random *random) {
    int count = (int)((measurements->count + channel) / measurements->channels);
    int places = measurements->width * measurements->height;
    return (txe_sampler){
        .left = count,
        .random = random,
        .width = measurements->width,
        .height = measurements->height,
        .count = count,
        .run = count ? places / count : 0,
        .spare = count ? places % count : 0,
    };
}

txe_status txe_check_sampling(const txe_measurements *measurements, txe_status status,
                              txe_error *error) {
    TXE_TRY(txe_check_size(measurements->width, measurements->height, error));
    if (measurements->channels != 1 && measurements->channels != 3)
        return txe_error_set(error, status, "measurements have 1 or 3 channels, not %d",
                             measurements->channels);
    /* The lower bound keeps a few bytes from standing for a huge image. */
    size_t most = txe_value_count(measurements), least = (size_t)(TXE_LEAST_RATE * (double)most);
    if (measurements->count < least || measurements->count > most)
        return txe_error_set(error, status, "a %dx%d %s image has %zu to %zu measurements, not %zu",
                             measurements->width, measurements->height,
                             measurements->channels == 1 ? "grey" : "colour", least, most,
                             measurements->count);
    return TXE_OK;
}

txe_status txe_check_measurements(const txe_measurements *measurements, txe_error *error) {
    if (!measurements || (measurements->count && !measurements->values))
        return txe_error_set(error, TXE_ERR_ARGUMENT, "the measurements are NULL");
    return txe_check_sampling(measurements, TXE_ERR_ARGUMENT, error);
}

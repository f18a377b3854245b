/* Masks by colour and by local brightness: 255 where the test holds, and 0 elsewhere. */
#ifndef TEXELEYE_MASK_H
#define TEXELEYE_MASK_H

#include <texeleye/image.h>

TXE_BEGIN_API

/* Both ends of each range count. */
typedef struct {
    int min_hue, max_hue; /* 0 to 179, in steps of 2 degrees. 170 to 10 wraps through red. */
    int min_saturation, max_saturation;
    int min_value, max_value;
} txe_hsv_opts;

/* A grey mask equal to cv::inRange on cv::cvtColor's HSV. Grey has hue and saturation 0. */
txe_hsv_opts txe_hsv_defaults(void);
txe_status txe_hsv(txe_image *dst, const txe_image *src, const txe_hsv_opts *opts);

typedef enum {
    TXE_ADAPTIVE_MEAN,
    TXE_ADAPTIVE_GAUSSIAN,
} txe_adaptive_method;

typedef struct {
    int size;     /* Of the neighbourhood; odd, from 3 to 255. */
    float offset; /* OpenCV's C. */
    txe_adaptive_method method;
} txe_adaptive_opts;

/* Marks what is above its neighbourhood's mean less `offset`, in each channel, as
 * cv::adaptiveThreshold does. The plain mean is exact, and the Gaussian one within 1 level. */
txe_adaptive_opts txe_adaptive_defaults(void);
txe_status txe_adaptive(txe_image *dst, const txe_image *src, const txe_adaptive_opts *opts);

TXE_END_API
#endif

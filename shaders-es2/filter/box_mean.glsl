// A whole sum over SIZE x SIZE pixels, divided as cv::blur does it.
vec4 mean_of(vec4 sum) {
    const float area = float(SIZE) * float(SIZE);
    // Up to 16x16, OpenCV's fixed-point reciprocal adds one more for a power of two.
    sum += floor(area / 2.0) + float(SIZE == 2 || SIZE == 4 || SIZE == 8 || SIZE == 16);
    // The sum is below 2^24, and so exact. The remainder corrects the division's error.
    vec4 mean = txe_round(sum / area);
    mean -= vec4(lessThan(sum, mean * area));
#if SIZE > 16 && SIZE % 2 == 0
    // Past 16x16, ties go to the even side.
    mean -= vec4(equal(sum, mean * area)) * mod(mean, 2.0);
#endif
    return mean;
}

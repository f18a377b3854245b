// Sums of 2 * RADIUS + 1 neighbours in a row, for the four windows that start in one texel.

#define WINDOW_TEXELS ((2 * RADIUS + 7) / 4)

vec4 window_sums(vec4 texels[WINDOW_TEXELS]) {
    float values[4 * WINDOW_TEXELS];
    for (int i = 0; i < WINDOW_TEXELS; i++)
        for (int lane = 0; lane < 4; lane++)
            values[4 * i + lane] = texels[i][lane];
    vec4 sums = vec4(0.0);
    for (int i = 0; i <= 2 * RADIUS; i++)
        sums.x += values[i];
    for (int lane = 1; lane < 4; lane++)
        sums[lane] = sums[lane - 1] + (values[2 * RADIUS + lane] - values[lane - 1]);
    return sums;
}

/* A Hough transform over centres and radii whose cells grow with the radius. Each octave of radii
 * votes on a field of edges of half the size of the last, so all of them together cost little more
 * than the first. Every cell gathers from its own rim, and clutter adds no work. */
#include <math.h>

#include "core/draw.h"
#include "detect/circle.h"
#include "shaders.h"

enum {
    SPOKES = 10, /* Each samples the rim at both ends. */
    RADII_IN_OCTAVE = 4,
};

/* In the cells of the octave's field. */
static const float radii[RADII_IN_OCTAVE] = {5, 5.9375F, 7.0625F, 8.4375F};

/* A rim gets at least this part of its score as votes, though it falls between cells. */
constexpr float LEAST_VOTES_FOR_SCORE = 0.5F;

/* Which of all the octaves' radii is nearest. */
static int radius_index(float radius) {
    return txe_max((int)lroundf(RADII_IN_OCTAVE * log2f(radius / radii[0])), 0);
}

/* The first octave is on top and the others in a row below, with empty cells all around. */
static txe_shape lay_out(txe_circle_guesses *guesses, txe_shape image) {
    txe_shape all = {TXE_FORMAT_GREY, 0, 0};
    for (int octave = guesses->first, x = 1, y = 1; octave <= guesses->last; octave++) {
        txe_rect place = {x, y, txe_divide_up(image.width, 1 << octave),
                          txe_divide_up(image.height, 1 << octave)};
        guesses->places[octave] = place;
        all.width = txe_max(all.width, RADII_IN_OCTAVE * (x + place.width));
        all.height = txe_max(all.height, y + place.height);
        if (octave == guesses->first)
            y += place.height + 1;
        else
            x += place.width + 1;
    }
    return all;
}

static txe_status vote(txe_image *votes, const txe_image *field, txe_rect place, int first_radius,
                       int last_radius) {
    float wanted[RADII_IN_OCTAVE], spokes[SPOKES][4];
    for (int i = 0; i < RADII_IN_OCTAVE; i++)
        wanted[i] = i >= first_radius && i <= last_radius ? radii[i] : 0;
    for (int i = 0; i < SPOKES; i++) {
        float angle = ((float)i + 0.25F) * (float)M_PI / SPOKES;
        spokes[i][0] = cosf(angle);
        spokes[i][1] = sinf(angle);
        spokes[i][2] = cosf(2 * angle);
        spokes[i][3] = sinf(2 * angle);
    }
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_circle_vote,
        .dst = votes,
        .inputs = {{"src", field}},
        .linear = 1,
        .defines = {{"SPOKES", SPOKES}},
        .uniforms = {TXE_UNIFORM("origin", place.x, place.y),
                     {"radii", wanted, RADII_IN_OCTAVE},
                     {"spokes", spokes[0], 4 * SPOKES}},
        .target = TXE_TARGET_KEEP,
        .region = place,
        .cost = 2 * SPOKES * RADII_IN_OCTAVE,
    });
}

static txe_status next_field(txe_image *field, const txe_image *smooth, int octave) {
    return txe_draw(&(txe_pass){
        .shader = octave ? &txe_shader_circle_halve : &txe_shader_circle_edges,
        .dst = field,
        .shape = {TXE_FORMAT_TEXELS, txe_divide_up(smooth->shape.width, 1 << octave),
                  txe_divide_up(smooth->shape.height, 1 << octave)},
        .inputs = {{"src", octave ? field : smooth}},
        .linear = 1,
    });
}

static txe_status list_peaks(txe_spots *peaks, txe_image *votes, float min_score) {
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_circle_peaks,
        .dst = votes,
        .inputs = {{"src", votes}},
        .uniforms = {TXE_UNIFORM("least", 255 * LEAST_VOTES_FOR_SCORE * min_score)},
    }));
    TXE_TRY(txe_read_spots(peaks, votes, votes));
    return txe_sort_spots(peaks, votes->ctx, *peaks);
}

txe_status txe_guess_circles(txe_circle_guesses *guesses, const txe_image *smooth, float min_radius,
                             float max_radius, float min_score) {
    int first = radius_index(min_radius), last = radius_index(max_radius);
    *guesses =
        (txe_circle_guesses){.first = first / RADII_IN_OCTAVE, .last = last / RADII_IN_OCTAVE};
    txe_shape shape = lay_out(guesses, smooth->shape);
    TXE_TRY(txe_check_working_size(smooth, "circles", txe_columns(shape), shape.height,
                                   "raise min_radius to 10, or shrink the image"));

    txe_image field = txe_image_empty(smooth->ctx), votes = field;
    txe_status status = txe_clear(&votes, shape);
    for (int octave = 0; octave <= guesses->last && status == TXE_OK; octave++) {
        int skipped = octave * RADII_IN_OCTAVE;
        status = next_field(&field, smooth, octave);
        if (status == TXE_OK && octave >= guesses->first)
            status = vote(&votes, &field, guesses->places[octave], first - skipped, last - skipped);
    }
    if (status == TXE_OK)
        status = list_peaks(&guesses->peaks, &votes, min_score);
    txe_image_reset(&field);
    txe_image_reset(&votes);
    return status;
}

txe_circle txe_circle_guess(const txe_circle_guesses *guesses, int index) {
    txe_spot peak = guesses->peaks.items[index];
    int x = peak.x / RADII_IN_OCTAVE, octave = guesses->last;
    while (peak.y < guesses->places[octave].y || x < guesses->places[octave].x)
        octave--;
    txe_rect place = guesses->places[octave];
    double cell = 1 << octave;
    return (txe_circle){(x - place.x + 0.5) * cell - 0.5, (peak.y - place.y + 0.5) * cell - 0.5,
                        radii[peak.x % RADII_IN_OCTAVE] * cell, peak.value / 255.0};
}

#include "tests/detect/shapes.h"

enum {
    WIDTH = 240,
    HEIGHT = 160,
    GROUND = 90
};

static const int ground[] = {GROUND}, light[] = {170}, dark[] = {20};
static txe_circle_list circles;

static void find(txe_context *ctx, picture p, float min_radius, float max_radius) {
    txe_hough_circles_opts opts = txe_hough_circles_defaults();
    opts.min_radius = min_radius;
    opts.max_radius = max_radius;
    CHECK_OK(ctx, txe_hough_circles(&circles, picture_upload(ctx, p), &opts));
    for (int i = 1; i < circles.count; i++)
        CHECK(circles.items[i].score <= circles.items[i - 1].score);
}

/* Of the circle that is within a pixel of this one; 0 if there is none. */
static double score_of(txe_circle wanted) {
    for (const txe_circle *c = circles.items; c < circles.items + circles.count; c++)
        if (hypot(c->x - wanted.x, c->y - wanted.y) <= 1 && fabs(c->radius - wanted.radius) <= 1)
            return c->score;
    return 0;
}

static void paint(picture p, txe_circle c, const int *colour) {
    paint_disc(p, c.x, c.y, c.radius, colour);
}

static txe_circle any_circle(txe_random *random, double least, double most) {
    double radius = least * pow(most / least, txe_random_uniform(random)), margin = radius + 3;
    return (txe_circle){.x = margin + txe_random_uniform(random) * (WIDTH - 2 * margin),
                        .y = margin + txe_random_uniform(random) * (HEIGHT - 2 * margin),
                        .radius = radius};
}

/* Covers the circle with the ground, from the angle onwards for this part of a turn. */
static void hide(picture p, txe_circle c, double angle, double part) {
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++)
            if (fmod(atan2(y - c.y, x - c.x) - angle + 4 * M_PI, 2 * M_PI) < 2 * M_PI * part)
                *picture_at(p, x, y) = GROUND;
}

static void discs_and_outlines_are_within_a_pixel(void) {
    txe_random random = {1};
    for (int round = 0; round < 24; round = test_next_round(round)) {
        txe_circle c = any_circle(&random, 8, 75);
        picture p = picture_filled(WIDTH, HEIGHT, GROUND);
        double half = round % 3 ? 0 : 0.75 + 1.5 * txe_random_uniform(&random);
        paint_disc(p, c.x, c.y, c.radius + half, round % 2 ? light : dark);
        if (half > 0)
            paint_disc(p, c.x, c.y, c.radius - half, ground);
        add_noise(p, &random, round % 5 * 4);
        test_trying("round %d, radius %g", round, c.radius);
        find(gpu_for(round), p, 8, 0);
        CHECK(circles.count == 1 && score_of(c) > 0.85);
    }
}

static void the_score_is_the_part_that_is_seen(void) {
    txe_random random = {2};
    for (int round = 0; round < 16; round = test_next_round(round)) {
        txe_circle c = any_circle(&random, 12, 75);
        double hidden = round % 2 ? 1.0 / 3 : 1.0 / 6;
        picture p = picture_filled(WIDTH, HEIGHT, GROUND);
        paint(p, c, (int[]){round % 4 < 2 ? 255 : GROUND + 30});
        hide(p, c, txe_random_uniform(&random) * 2 * M_PI, hidden);
        add_noise(p, &random, round % 4 < 2 ? 15 : 2);
        test_trying("round %d, radius %g", round, c.radius);
        find(test_gpu(), p, 10, 80);
        CHECK(circles.count == 1 && fabs(score_of(c) - (1 - hidden)) < 0.08);
    }
}

static void concentric_and_touching_circles_are_apart(void) {
    static const txe_circle all[] = {{75, 80, 70, 0}, {75, 80, 58, 0},  {75, 80, 40, 0},
                                     {75, 80, 15, 0}, {175, 80, 30, 0}, {175, 30, 20, 0},
                                     {217, 80, 12, 0}};
    txe_random random = {3};
    picture p = picture_filled(WIDTH, HEIGHT, GROUND);
    for (int i = 0; i < TXE_COUNT(all); i++)
        paint(p, all[i], i == 1 || i == 3 ? dark : light);
    add_noise(p, &random, 8);
    find(test_gpu(), p, 10, 80);
    CHECK(circles.count == TXE_COUNT(all));
    for (int i = 0; i < TXE_COUNT(all); i++)
        CHECK(score_of(all[i]) > 0);
    find(test_gpu(), p, 20, 40);
    CHECK(circles.count == 3 && score_of(all[2]) && score_of(all[4]) && score_of(all[5]));
}

static void colours_of_equal_brightness_make_a_rim(void) {
    static const int pairs[][2][3] = {{{60, 130, 60}, {197, 60, 60}}, {{0, 255, 0}, {255, 0, 0}}};
    txe_random random = {4};
    for (int i = 0; i < TXE_COUNT(pairs); i++) {
        txe_circle c = any_circle(&random, 15, 40);
        picture p = picture_black(WIDTH, HEIGHT, 3);
        paint_disc(p, 0, 0, WIDTH + HEIGHT, pairs[i][0]);
        paint(p, c, pairs[i][1]);
        add_noise(p, &random, 10);
        find(test_gpu(), p, 10, 0);
        CHECK(circles.count == 1 && score_of(c) > 0.95);
    }
}

static void noise_squares_and_hexagons_are_not_circles(void) {
    txe_random random = {5};
    find(test_gpu(), picture_noise(&random, WIDTH, HEIGHT, 1), 5, 0);
    CHECK(circles.count == 0);
    for (int sides = 3; sides <= 6; sides++) {
        picture p = picture_filled(WIDTH, HEIGHT, GROUND);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int column = i % WIDTH, row = i / WIDTH;
            double x = column - (column < 160 ? 80 : 200), y = row - 80;
            double reach = hypot(x, y) * cos(remainder(atan2(y, x) + 0.3, 2 * M_PI / sides));
            p.bytes[i] = reach < (column < 160 ? 50 : 22) ? light[0] : GROUND;
        }
        find(test_gpu(), p, 10, 0);
        CHECK_THAT(circles.count == 0, "%d sides", sides);
    }
}

static void a_crowd_is_counted_and_cut(void) {
    picture p = picture_filled(400, 400, GROUND), one = picture_filled(20, 20, GROUND);
    paint_disc(one, 9.5, 9.5, 6, light);
    for (int i = 0; i < 400 * 400; i++)
        p.bytes[i] = *picture_at(one, i % 20, i / 400 % 20);
    find(test_gpu(), p, 3, 8);
    CHECK(circles.count == 400 && !circles.truncated);
    txe_hough_circles_opts opts = {.min_radius = 3, .min_score = 0.9F, .max = 399};
    CHECK_OK(test_gpu(), txe_hough_circles(&circles, picture_upload(test_gpu(), p), &opts));
    CHECK(circles.count == 399 && circles.truncated);
    txe_circle_list_free(&circles);
}

TEST_CASES(CASE(discs_and_outlines_are_within_a_pixel), CASE(the_score_is_the_part_that_is_seen),
           CASE(concentric_and_touching_circles_are_apart),
           CASE(colours_of_equal_brightness_make_a_rim),
           CASE(noise_squares_and_hexagons_are_not_circles), CASE(a_crowd_is_counted_and_cut));

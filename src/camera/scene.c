#include "camera/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/draw.h"
#include "shaders.h"

/* Lengths are in heights of the camera above the floor. x is to the right and z ahead. */
#define LAP 12.0 /* The scene repeats after this far. */
#define SWAY 0.55
#define BALL_RADIUS 0.2

enum {
    FRAMES_PER_LAP = 360,
    BOX_COUNT = 4
};

typedef struct {
    float place[4]; /* x and z from the camera, and the cosine and sine of its turn. */
    float look[4];  /* Its colour, and half its side. */
} box;

typedef struct {
    float robot[4]; /* x, z, and the line's sway and radians per length. */
    float ball[4];  /* x and z from the camera, height above the floor, radius. */
    box boxes[BOX_COUNT];
} world;

static double line_x(double z) {
    return SWAY * sin(z * 4 * M_PI / LAP);
}

static int farthest_first(const void *a, const void *b) {
    float za = ((const box *)a)->place[1], zb = ((const box *)b)->place[1];
    return (za < zb) - (za > zb);
}

static world world_at(uint64_t frame) {
    static const struct {
        float x, z, turn, look[4];
    } boxes[BOX_COUNT] = {
        {-1.55F, 3.7F, 0.5F, {0.20F, 0.47F, 0.90F, 0.36F}},
        {1.75F, 4.9F, 1.0F, {0.16F, 0.68F, 0.50F, 0.42F}},
        {-1.7F, 8.2F, 0.9F, {0.58F, 0.42F, 0.84F, 0.32F}},
        {1.6F, 11.0F, 0.4F, {0.36F, 0.52F, 0.62F, 0.30F}},
    };
    double turn = 2 * M_PI * (double)(frame % FRAMES_PER_LAP) / FRAMES_PER_LAP;
    double z = LAP * turn / (2 * M_PI), x = 0.7 * line_x(z + 1.4);
    world now = {
        .robot = {(float)x, (float)z, SWAY, (float)(4 * M_PI / LAP)},
        .ball = {(float)(0.6 * cos(3 * turn)), (float)(2.2 + 0.25 * sin(2 * turn)),
                 (float)(0.25 * fabs(sin(6 * turn))), BALL_RADIUS},
    };
    for (int i = 0; i < BOX_COUNT; i++) {
        now.boxes[i] =
            (box){.place = {boxes[i].x - (float)x, (float)fmod(boxes[i].z - z + LAP, LAP),
                            cosf(boxes[i].turn), sinf(boxes[i].turn)}};
        memcpy(now.boxes[i].look, boxes[i].look, sizeof boxes[i].look);
    }
    qsort(now.boxes, BOX_COUNT, sizeof *now.boxes, farthest_first);
    return now;
}

txe_status txe_draw_scene(txe_image *dst, uint64_t frame, int width, int height, txe_rect part) {
    world now = world_at(frame);
    float focal = fminf((float)height, 0.75F * (float)width);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_scene,
        .dst = dst,
        .shape = {TXE_FORMAT_COLOUR, part.width, part.height},
        .defines = {{"BOX_COUNT", BOX_COUNT}},
        .uniforms = {TXE_UNIFORM("lens", (float)width / 2 - (float)part.x,
                                 (float)height - 0.76F * focal - (float)part.y, 1 / focal),
                     {"robot", now.robot, 4},
                     {"ball", now.ball, 4},
                     {"boxes", now.boxes[0].place, BOX_COUNT * 8}},
    });
}

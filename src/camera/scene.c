#include "camera/scene.h"

#include <math.h>

#include "core/draw.h"
#include "shaders.h"

/* Lengths are in heights of the camera above the floor. x is to the right, y down, z ahead. */
constexpr float LAP = 12.0F; /* The scene repeats after this far. */
constexpr float SWAY = 0.55F;
constexpr float WAVES = (float)(4 * M_PI / LAP);
constexpr float SHADOW_REACH = 1.6F; /* In radii. */
constexpr float NEAREST = 0.1F;

enum {
    FRAMES_PER_LAP = 360
};

typedef struct {
    float x, z, lift; /* The last is above the floor. */
    float radius, turn;
    float paint[3];
    bool is_ball;
} thing;

/* Nearest first. */
static const thing boxes[] = {
    {-1.45F, 3.9F, 0, 0.34F, 0.5F, {0.16F, 0.40F, 0.86F}, false},
    {1.75F, 4.9F, 0, 0.38F, 1.0F, {0.10F, 0.58F, 0.42F}, false},
    {-1.70F, 8.2F, 0, 0.32F, 0.9F, {0.52F, 0.34F, 0.80F}, false},
    {1.60F, 11.0F, 0, 0.30F, 0.4F, {0.30F, 0.46F, 0.56F}, false},
};

typedef struct {
    float x, y; /* The vanishing point in the part that is drawn. */
    float focal;
} lens;

/* The pixels that a thing and its shadow may touch. */
static txe_rect bounds(const thing *thing, lens lens) {
    float reach = thing->radius * SHADOW_REACH, top = 1 - thing->lift - 2 * thing->radius;
    float near = lens.focal / fmaxf(thing->z - reach, NEAREST),
          far = lens.focal / (thing->z + reach);
    float left = thing->x - reach, right = thing->x + reach;
    int x = (int)floorf(lens.x + fminf(left * near, left * far)) - 1;
    int y = (int)floorf(lens.y + fminf(top * near, top * far)) - 1;
    return (txe_rect){x, y, (int)ceilf(lens.x + fmaxf(right * near, right * far)) + 1 - x,
                      (int)ceilf(lens.y + near) + 1 - y};
}

static txe_status draw_thing(txe_image *dst, const thing *thing, lens lens) {
    txe_rect region =
        txe_intersect(bounds(thing, lens), (txe_rect){0, 0, dst->shape.width, dst->shape.height});
    if (region.width <= 0 || region.height <= 0)
        return TXE_OK;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_scene_thing,
        .dst = dst,
        .shape = dst->shape,
        .defines = {{"BALL", thing->is_ball}, {"TXE_KEEP_ALPHA", 1}},
        .uniforms = {TXE_UNIFORM("lens", lens.x, lens.y, 1 / lens.focal),
                     TXE_UNIFORM("centre", thing->x, 1 - thing->lift - thing->radius, thing->z),
                     TXE_UNIFORM("radius", thing->radius),
                     TXE_UNIFORM("turn", cosf(thing->turn), sinf(thing->turn)),
                     {"paint", thing->paint, 3}},
        .target = TXE_TARGET_KEEP,
        .blend = TXE_BLEND_OVER,
        .region = region,
    });
}

/* Farthest first. A box that the robot has passed is the next lap's. */
static txe_status draw_boxes(txe_image *dst, float x, float z, lens lens) {
    int count = TXE_COUNT(boxes), passed = 0;
    while (passed < count && boxes[passed].z < z)
        passed++;
    for (int i = passed + count - 1; i >= passed; i--) {
        thing box = boxes[i % count];
        box.x -= x;
        box.z += (i < count ? 0 : LAP) - z;
        TXE_TRY(draw_thing(dst, &box, lens));
    }
    return TXE_OK;
}

txe_status txe_draw_scene(txe_image *dst, uint64_t frame, int width, int height, txe_rect part) {
    float done = (float)(frame % FRAMES_PER_LAP) / FRAMES_PER_LAP, angle = done * 2 * (float)M_PI;
    float z = LAP * done, x = 0.7F * SWAY * sinf((z + 1.4F) * WAVES);
    float focal = fminf((float)height, 0.75F * (float)width);
    lens lens = {(float)width / 2 - (float)part.x, (float)(height - part.y) - 0.76F * focal, focal};
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_scene_floor,
        .dst = dst,
        .shape = {TXE_FORMAT_COLOUR, part.width, part.height},
        .uniforms = {TXE_UNIFORM("lens", lens.x, lens.y, 1 / lens.focal),
                     TXE_UNIFORM("robot", x, z, SWAY, WAVES)},
    }));
    TXE_TRY(draw_boxes(dst, x, z, lens));
    thing ball = {.x = 0.6F * cosf(3 * angle),
                  .z = 2.2F + 0.25F * sinf(2 * angle),
                  .lift = 0.25F * fabsf(sinf(6 * angle)),
                  .radius = 0.2F,
                  .paint = {1.0F, 0.46F, 0.04F},
                  .is_ball = true};
    return draw_thing(dst, &ball, lens);
}

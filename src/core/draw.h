/* The one draw path. An operation describes a pass, and never calls GL. */
#ifndef TXE_DRAW_H
#define TXE_DRAW_H

#include "core/image.h"
#include "core/shader.h"

enum {
    TXE_MAX_INPUTS = 8,
    TXE_MAX_DEFINES = 8,
    TXE_MAX_UNIFORMS = 12
};

/* The shader sees `sampler2D <name>` and, if it declares it, `vec4 <name>_size`. The first
 * input is usually "src", which the shader need not declare. */
typedef struct {
    const char *name;
    const txe_image *image;
} txe_input;

/* A compile-time constant. Each set of values is another program, so keep the sets few. */
typedef struct {
    const char *name;
    int value;
} txe_define;

/* Of any type that the shader declares, arrays too. One that it does not use is ignored. */
typedef struct {
    const char *name;
    const float *values;
    int count; /* Of floats. */
} txe_uniform;

#define TXE_UNIFORM(name, ...)                                                                     \
    {name, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float)}

/* What the target holds where the pass does not write, and what blending starts from. */
typedef enum {
    TXE_TARGET_FRESH, /* Anything. */
    TXE_TARGET_ZERO,
    TXE_TARGET_KEEP, /* What `dst` held, whose shape stays. It is copied first if it is shared. */
} txe_target;

typedef enum {
    TXE_BLEND_NONE,
    TXE_BLEND_ADD,      /* Each byte, saturating. */
    TXE_BLEND_SUBTRACT, /* The shader's bytes from the target's, saturating. */
    TXE_BLEND_OVER,     /* By the shader's alpha. The target keeps its own. */
} txe_blend;

typedef enum {
    TXE_TRIANGLES,
    TXE_LINES,
    TXE_POINTS,
} txe_primitive;

typedef struct txe_mesh txe_mesh;

/* Without a mesh, every texel is drawn. */
typedef struct {
    const txe_shader *shader; /* The vertex shader. */
    const txe_mesh *mesh;
    txe_primitive primitive;
    int first, count; /* Vertices. */
} txe_geometry;

typedef struct {
    const txe_shader *shader;
    txe_image *dst;  /* May also be an input. */
    txe_shape shape; /* Of the result; by default that of the first input. */

    /* Each list ends at the first null name. The names are string literals. */
    txe_input inputs[TXE_MAX_INPUTS];
    txe_define defines[TXE_MAX_DEFINES];
    txe_uniform uniforms[TXE_MAX_UNIFORMS];
    const txe_uniform *more_uniforms;
    int more_uniform_count;

    /* Bit i makes input i filter between texels; see TXE_FEATURE_EXACT_LINEAR. */
    unsigned linear;

    /* For lib/window.glsl and lib/near.glsl. With a reach, in pixels, the texels that far from
     * the edge get a program with no border logic, and the rim gets another. */
    txe_border border;
    int reach_x, reach_y;

    txe_target target;
    txe_blend blend;
    txe_rect region; /* Draws only these texels, if it has a width. */
    txe_geometry geometry;

    /* Roughly the fetches for each texel, where that may be hundreds. Long work is drawn in
     * strips, so that it trips no watchdog. */
    float cost;
} txe_pass;

txe_status txe_draw(const txe_pass *pass);

/* A function of single bytes, as `vec4 <shader's name>(vec4 levels, vec4 parameters)`. */
typedef struct {
    const txe_shader *shader; /* Includes nothing. */
    float parameters[4];
} txe_pixel_function;

/* Applies one to a grey or colour image. In place, it joins the pass that makes the image, if
 * that was the last one. */
txe_status txe_map(txe_image *dst, const txe_image *src, txe_pixel_function function);

/* Sets every byte to 0. */
txe_status txe_clear(txe_image *dst, txe_shape shape);

/* Copies a rectangle of texels from `src` to (x, y) in `dst`, and keeps the rest of `dst`. */
txe_status txe_paste(txe_image *dst, int x, int y, const txe_image *src, txe_rect part);

/* Vertices of 1 to 8 floats: `attribute vec4 vertex`, and the rest in `vertex_extra`. */
txe_status txe_mesh_create(txe_mesh **out, txe_context *ctx);
txe_status txe_mesh_write(txe_mesh *mesh, const float *vertices, int count, int floats_each);
void txe_mesh_destroy(txe_mesh *mesh);

#endif

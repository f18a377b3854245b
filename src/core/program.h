/* Linked programs, cached by everything that goes into their source. */
#ifndef TXE_PROGRAM_H
#define TXE_PROGRAM_H

#include "core/fusion.h"
#include "core/strips.h"

enum {
    TXE_ATTRIBUTE_VERTEX,
    TXE_ATTRIBUTE_EXTRA
};

/* Compared as bytes, so it has no padding. */
typedef struct {
    const txe_shader *fragment, *vertex, *fused[TXE_MAX_FUSED];
    const char *define_names[TXE_MAX_DEFINES];
    int define_values[TXE_MAX_DEFINES];
    short lanes, border_x, border_y, rim, columns_only, linear, opaque, unused;
} txe_variant;

/* A uniform that the linked program uses. */
typedef struct {
    char name[64]; /* An array's has no "[0]". */
    unsigned type; /* GL's. */
    int location;
    int floats_each, length;
    bool known; /* `last` is what GL holds. */
    float last[4];
    float paced_magnitude; /* Its size when the program was last timed. */
} txe_active_uniform;

typedef struct txe_program {
    struct txe_program *next;
    txe_variant variant;
    unsigned name; /* GL's. */
    bool proven;   /* It has been seen to draw. */
    txe_pace pace;
    int uniform_count;
    txe_active_uniform uniforms[];
} txe_program;

/* Compiles on first use; on TXE_ERR_SHADER the message ends with the driver's log. The program
 * is valid until the next such call. These two need txe_enter(). */
txe_status txe_program_for(txe_program **out, const txe_pass *pass, const txe_fused *fused,
                           bool rim);

/* Sets the uniform named `name` + `suffix` in the program that is in use, if it has one. */
void txe_program_set(txe_program *program, const char *name, const char *suffix,
                     const float *values, int count);

/* Drops the programs made from a shader that is about to be freed, or with null all. */
void txe_programs_forget(txe_context *ctx, const txe_shader *shader);

/* Builds a variant's source and links it. */
txe_status txe_link(unsigned *out, txe_context *ctx, const txe_variant *variant);

#endif

/* GLSL source. The build makes one of these for each file in shaders-es2/; see shaders.h. */
#ifndef TXE_SHADER_H
#define TXE_SHADER_H

typedef struct {
    const char *name;
    const char *const *parts; /* Joined in order; ends with null. */
    bool fp16_safe;           /* Right even where fragments compute in 16-bit floats. */
    bool discards;            /* It may leave a texel unwritten. */
    bool standalone;          /* Complete, with its own main(): nothing is put around it. */
} txe_shader;

/* In a shader that is not standalone, the byte 128 + i stands for word i. */
extern const char txe_shader_words[128][24];

#endif

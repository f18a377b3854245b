// A loop whose count, at most 512, is known only when the shader runs.
#if UNIFORM_LOOPS
#define REPEAT(count) for (int turn = 0; turn < (count); turn++)
#else
#define REPEAT(count) for (int turn = 0; turn < 512; turn++) if (turn >= (count)) break; else
#endif

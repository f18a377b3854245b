// For a shader whose results are whole numbers already, to within a quarter. Storing them rounds
// them, so lib/main.glsl need not, and in the inner passes its floor() is much of the time.
#undef txe_round
#define txe_round(x) (x)

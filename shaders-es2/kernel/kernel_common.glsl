// Comes before a user's kernel in either dialect. Some of the kernel's own words, such as main,
// arrive with txe_user_ before them: see src/kernel/source.c.

#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
precision highp int;
precision highp sampler2D;
#else
precision mediump float;
precision mediump sampler2D;
#endif

void txe_user_main();

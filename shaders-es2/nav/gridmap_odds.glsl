// A map's texel is one cell. Its first byte is 128 plus the log-odds in 25ths, a step that tells
// every whole percent apart. Its second is above 0 once the cell has been hit, so that evidence
// which cancels out differs from none.
#define EVEN_ODDS 128.0
#define STEPS_PER_NAT 25.0

// An unknown cell of a txe_grid, as an unsigned byte.
#define UNKNOWN_CELL 255.0

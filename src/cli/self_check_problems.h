/* For `texeleye check`: the work that is no pipeline stage, put to problems whose answers follow
 * from how they were made. */
#ifndef TXE_CLI_SELF_CHECK_PROBLEMS_H
#define TXE_CLI_SELF_CHECK_PROBLEMS_H

#include <texeleye/image.h>

typedef struct {
    txe_context *gpu;
    txe_image *images[2];
} cli_scratch;

typedef struct {
    const char *name;
    txe_status (*solve)(bool *right, const cli_scratch *scratch);
} cli_problem;

/* The list ends at a null name. */
extern const cli_problem cli_problems[];

#endif

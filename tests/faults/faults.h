/* The linker sends the library's allocations and some of its GL calls here (see tests.mk). */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include "tests/support/picture.h"

typedef struct {
    int countdown; /* The allocation or GL object that takes this to 0 fails. */
    bool skip_draws;
    bool lose_context;
    int draws, finishes;
} fault_plan;

extern fault_plan faults;

typedef txe_status fault_job(txe_context *ctx, const void *user);

/* Runs the job once for each of its allocations and GL objects, with that one failing. */
void fail_each_in_turn(txe_context *ctx, fault_job *work, const void *user);

#endif

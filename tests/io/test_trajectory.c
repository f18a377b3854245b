#include "tests/io/files.h"

static void a_pose_becomes_a_line_of_tum(void) {
    const char *path = test_temp_path("a.tum");
    txe_pose pose = {1.5, -2, M_PI / 3};
    CHECK_OK(test_gpu(), txe_trajectory_save(path, test_gpu(), (double[]){976052897.25}, &pose, 1));
    const double wanted[] = {976052897.25, 1.5, -2, 0, 0, 0, 0.5, sqrt(0.75)};
    char *rest = file_read(path, nullptr);
    for (int i = 0; i < TXE_COUNT(wanted); i++)
        CHECK(fabs(strtod(rest, &rest) - wanted[i]) < 1e-6);
    CHECK(strcmp(rest, "\n") == 0);
}

TEST_CASES(CASE(a_pose_becomes_a_line_of_tum));

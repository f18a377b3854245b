/* Each input is read as a map, and as scenarios. */
#include "io/nav_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (int is_map = 0; size && is_map < 2; is_map++) {
        txe_error error;
        txe_lines lines = {fmemopen((void *)bytes, size, "r"), "fuzz", .error = &error};
        txe_grid grid = {.width = 5, .height = 3};
        txe_scenario scenario = {};
        (void)(is_map ? txe_movingai_read(&grid, &lines)
                      : txe_scenario_read(&scenario, &lines, &grid));
        txe_grid_free(&grid);
        txe_scenario_free(&scenario);
        txe_text_close(&lines);
    }
    return 0;
}

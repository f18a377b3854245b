#include "core/stage.h"

#include <string.h>

const txe_image *txe_stage_image(const txe_stage *stage, const char *name) {
    for (const txe_stage *earlier = stage->previous; earlier; earlier = earlier->previous)
        if (earlier->kept_name && strcmp(earlier->kept_name, name) == 0)
            return &earlier->kept;
    return strcmp(name, "input") == 0 ? stage->input : nullptr;
}

txe_status txe_stage_report(double **values, txe_stage *stage, txe_result result) {
    if (!result.is_list)
        result.count = 1;
    size_t record = 0;
    for (int i = 0; i < result.field_count; i++)
        record += result.fields[i].length;
    TXE_TRY(txe_buffer_reserve(&stage->result_values, record * result.count * sizeof(double),
                               txe_error_of(stage->ctx)));
    result.values = *values = stage->result_values.data;
    stage->result = result;
    return TXE_OK;
}

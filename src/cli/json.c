#include <errno.h>
#include <string.h>

#include "cli/cli.h"

cli_exit cli_emit(cli *cli, cJSON *object) {
    char *line = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    if (!line)
        return cli_fail("out of memory");
    bool written = fprintf(cli->results, "%s\n", line) >= 0 && fflush(cli->results) == 0;
    int cause = errno;
    cJSON_free(line);
    return written ? CLI_DONE : cli_fail("cannot write the results: %s", strerror(cause));
}

static cJSON *field_json(const txe_field *field, const double **values) {
    cJSON *json = field->length == 1 ? cJSON_CreateNumber(**values)
                                     : cJSON_CreateDoubleArray(*values, field->length);
    *values += field->length;
    return json;
}

static cJSON *record_json(const txe_result *result, const double **values) {
    if (!result->fields[0].name)
        return field_json(&result->fields[0], values);
    cJSON *record = cJSON_CreateObject();
    for (int i = 0; i < result->field_count; i++)
        cJSON_AddItemToObjectCS(record, result->fields[i].name,
                                field_json(&result->fields[i], values));
    return record;
}

static cJSON *result_json(const txe_result *result) {
    const double *values = result->values;
    if (!result->is_list)
        return record_json(result, &values);
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < result->count; i++)
        cJSON_AddItemToArray(list, record_json(result, &values));
    return list;
}

void cli_add_results(cJSON *object, const txe_pipeline *pipeline) {
    const txe_result *result;
    for (int i = 0; (result = txe_pipeline_result(pipeline, i)); i++) {
        cJSON_AddItemToObject(object, result->key, result_json(result));
        char key[96];
        snprintf(key, sizeof key, "%s_truncated", result->key);
        if (result->truncated)
            cJSON_AddTrueToObject(object, key);
    }
}

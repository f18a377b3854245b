#include "io/measurement_file.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include "base/layout.h"
#include "core/context.h"
#include "io/output.h"
#include "math/sampling.h"

#define MAGIC "TXESENSE"

enum {
    VERSION = 1,
    CHUNK = 1 << 12 /* Values. */
};

/* Little-endian. */
typedef struct {
    char magic[8];
    uint16_t version, channels;
    uint32_t width, height, seed, count;
    uint32_t checksum;
} header;

static_assert(sizeof(header) == 32, "the header has no padding");

/* FNV-1a, over numbers instead of bytes. */
static uint32_t checksum_of(const txe_measurements *measurements) {
    const uint32_t prime = 16777619;
    const uint32_t fields[] = {measurements->channels, measurements->width, measurements->height,
                               measurements->seed};
    uint32_t hash = 2166136261;
    for (int i = 0; i < TXE_COUNT(fields); i++)
        hash = (hash ^ fields[i]) * prime;
    for (size_t i = 0; i < measurements->count; i++)
        hash = (hash ^ (uint16_t)measurements->values[i]) * prime;
    return hash;
}

static txe_status read_header(header *head, FILE *file, txe_error *error) {
    size_t size = fread(head, 1, sizeof *head, file);
    if (ferror(file))
        return txe_error_errno(error, "cannot read it");
    if (size == 0)
        return txe_error_set(error, TXE_ERR_DATA, "it is empty");
    if (memcmp(head->magic, MAGIC, txe_min((int)size, sizeof head->magic)) != 0)
        return txe_error_set(error, TXE_ERR_DATA,
                             "it is not a measurement file, as `texeleye sense` writes them");
    if (size < sizeof *head)
        return txe_error_set(error, TXE_ERR_DATA, "it is cut short within its header");
    if (le16toh(head->version) != VERSION)
        return txe_error_set(error, TXE_ERR_UNSUPPORTED,
                             "it has version %d of the format, and this release reads version %d",
                             le16toh(head->version), VERSION);
    return txe_check_size(le32toh(head->width), le32toh(head->height), error);
}

/* Memory follows the bytes that have come, and not the count that the header claims. */
static txe_status read_values(txe_measurements *out, FILE *file, txe_error *error) {
    for (size_t done = 0; done < out->count;) {
        size_t room = 2 * done + CHUNK < out->count ? 2 * done + CHUNK : out->count;
        int16_t *values = realloc(out->values, room * sizeof *values);
        if (!values)
            return txe_error_memory(error);
        out->values = values;
        size_t end = done + fread(values + done, sizeof *values, room - done, file);
        if (ferror(file))
            return txe_error_errno(error, "cannot read it");
        if (end < room)
            return txe_error_set(error, TXE_ERR_DATA,
                                 "it is cut short after %zu of its %zu measurements", end,
                                 out->count);
        for (; done < end; done++)
            values[done] = (int16_t)le16toh(values[done]);
    }
    return TXE_OK;
}

txe_status txe_measurements_read(txe_measurements *out, FILE *file, txe_error *error) {
    header head;
    TXE_TRY(read_header(&head, file, error));
    out->width = (int)le32toh(head.width);
    out->height = (int)le32toh(head.height);
    out->channels = le16toh(head.channels);
    out->seed = le32toh(head.seed);
    out->count = le32toh(head.count);
    TXE_TRY(txe_check_sampling(out, TXE_ERR_DATA, error));
    TXE_TRY(read_values(out, file, error));
    if (checksum_of(out) != le32toh(head.checksum))
        return txe_error_set(error, TXE_ERR_DATA, "it is damaged: its checksum is wrong");
    if (getc(file) != EOF)
        return txe_error_set(error, TXE_ERR_DATA, "it goes on after its %zu measurements",
                             out->count);
    return TXE_OK;
}

static txe_status load(txe_measurements *out, const char *path, txe_error *error) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rbe");
    if (!file)
        return txe_error_errno(error, "cannot open %s", path);
    txe_status status = txe_measurements_read(out, file, error);
    if (!is_stdin)
        fclose(file);
    if (status != TXE_OK)
        txe_error_format(error, "%s: %s", is_stdin ? "standard input" : path, error->message);
    return status;
}

txe_status txe_measurements_load(txe_measurements *out, txe_context *ctx, const char *path) {
    if (!out || !ctx || !path)
        return TXE_ERR_ARGUMENT;
    txe_status status = load(out, path, txe_error_of(ctx));
    if (status != TXE_OK)
        txe_measurements_free(out);
    return status;
}

static void write_file(FILE *file, const txe_measurements *measurements) {
    header head = {
        .version = htole16(VERSION),
        .channels = htole16(measurements->channels),
        .width = htole32(measurements->width),
        .height = htole32(measurements->height),
        .seed = htole32(measurements->seed),
        .count = htole32(measurements->count),
        .checksum = htole32(checksum_of(measurements)),
    };
    memcpy(head.magic, MAGIC, sizeof head.magic);
    fwrite(&head, sizeof head, 1, file);
    for (size_t done = 0; done < measurements->count;) {
        uint16_t chunk[CHUNK];
        size_t size = 0;
        while (size < CHUNK && done < measurements->count)
            chunk[size++] = htole16(measurements->values[done++]);
        fwrite(chunk, sizeof *chunk, size, file);
    }
}

txe_status txe_measurements_save(const char *path, txe_context *ctx,
                                 const txe_measurements *measurements) {
    if (!path || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_error *error = txe_error_of(ctx);
    TXE_TRY(txe_check_measurements(measurements, error));
    txe_output output;
    TXE_TRY(txe_output_open(&output, path, error));
    write_file(output.file, measurements);
    return txe_output_close(&output, TXE_OK, error);
}

/* FLASER n, n ranges, the laser's x y theta, the odometry's x y theta, time, host, logger time. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "core/context.h"
#include "io/nav_files.h"
#include "nav/geometry.h"

enum {
    MOST_SCANS = 1 << 22,
    MOST_RANGES = 1 << 29,
    NUMBERS_AFTER_RANGES = 7,
    WORDS_AFTER_NUMBERS = 2
};

constexpr float NO_RETURN = 80.0F; /* Metres. */

/* The format implies the angles. The first beam looks to the right. */
static float step_between(int beams) {
    double degrees = beams == 180                   ? 1
                     : beams == 360                 ? 0.5
                     : beams == 400 || beams == 401 ? 0.25
                                                    : 180.0 / txe_max(beams - 1, 1);
    return (float)(degrees * TXE_DEGREE);
}

static txe_status read_number(double *out, char **rest, txe_lines *lines, int beams) {
    const char *word = txe_next_word(rest);
    if (!word)
        return txe_lines_fail(
            lines, "the scan is cut short: it needs %d ranges, two poses and a time", beams);
    if (!txe_parse_number(out, word))
        return txe_lines_fail(
            lines, "'%.40s' is no number; a scan has %d ranges, two poses and a time", word, beams);
    return TXE_OK;
}

static txe_status read_poses(txe_log_entry *entry, char *rest, txe_lines *lines) {
    double n[NUMBERS_AFTER_RANGES];
    for (int i = 0; i < NUMBERS_AFTER_RANGES; i++)
        TXE_TRY(read_number(&n[i], &rest, lines, entry->scan.count));
    *entry = (txe_log_entry){n[6], {n[0], n[1], n[2]}, {n[3], n[4], n[5]}, entry->scan};

    /* With a wrong count the numbers shift, which only the line's end shows. */
    int words = 0;
    while (txe_next_word(&rest))
        words++;
    if (words != 0 && words != WORDS_AFTER_NUMBERS)
        return txe_lines_fail(lines, "the number of fields does not suit a scan of %d ranges",
                              entry->scan.count);
    if (!isfinite(entry->time))
        return txe_lines_fail(lines, "the time is %g", entry->time);
    if (txe_check_pose(entry->pose, "the pose", lines->error) != TXE_OK ||
        txe_check_pose(entry->odometry, "the odometry", lines->error) != TXE_OK)
        return txe_lines_locate(lines), TXE_ERR_DATA;
    return TXE_OK;
}

static txe_status read_scan(txe_log_entry *entry, char *rest, txe_lines *lines) {
    const char *word = txe_next_word(&rest);
    double number;
    if (!word || !txe_parse_number(&number, word) || !(number >= 1 && number <= TXE_MAX_BEAMS) ||
        number != floor(number))
        return txe_lines_fail(lines, "FLASER needs the number of its ranges, from 1 to %d",
                              TXE_MAX_BEAMS);
    int beams = (int)number;
    float *ranges = malloc(beams * sizeof *ranges);
    if (!ranges)
        return txe_error_memory(lines->error);
    entry->scan = (txe_scan){(float)-M_PI_2, step_between(beams), .range_max = NO_RETURN,
                             .ranges = ranges, .count = beams};
    for (int i = 0; i < beams; i++) {
        TXE_TRY(read_number(&number, &rest, lines, beams));
        ranges[i] = fabs(number) < 1e30 ? (float)number : NAN;
    }
    return read_poses(entry, rest, lines);
}

static txe_status read_scans(txe_laser_log *log, txe_lines *lines) {
    txe_buffer entries = {};
    txe_status status;
    for (long ranges = 0; (status = txe_lines_next(lines)) == TXE_OK;) {
        char *rest = lines->text;
        const char *kind = txe_next_word(&rest);
        if (!kind || *kind == '#')
            continue;
        if (strchr("0123456789+-.", *kind))
            return txe_lines_fail(
                lines, "it starts with '%.40s', and not with a name such as FLASER", kind);
        if (strcasecmp(kind, "FLASER") != 0)
            continue;
        if (log->count == MOST_SCANS || ranges > MOST_RANGES)
            return txe_lines_fail(lines, "a log may have %d scans and %d ranges", MOST_SCANS,
                                  MOST_RANGES);
        TXE_TRY(
            txe_buffer_reserve(&entries, (log->count + 1) * sizeof *log->entries, lines->error));
        log->entries = entries.data;
        txe_log_entry *entry = &log->entries[log->count++];
        *entry = (txe_log_entry){};
        TXE_TRY(read_scan(entry, rest, lines));
        ranges += entry->scan.count;
    }
    return status == TXE_END ? TXE_OK : status;
}

/* In a raw log the laser's pose is the odometry plus a fixed offset. In a corrected one it is not.
 */
static bool has_fixed_offset(const txe_laser_log *log) {
    txe_pose offset = txe_pose_between(log->entries[0].odometry, log->entries[0].pose);
    for (int i = 1; i < log->count; i++) {
        const txe_log_entry *entry = &log->entries[i];
        txe_pose off = txe_pose_between(txe_pose_compose(entry->odometry, offset), entry->pose);
        if (txe_pose_length(off) > 0.02 || fabs(off.yaw) > 0.01)
            return false;
    }
    return true;
}

txe_status txe_carmen_read(txe_laser_log *log, txe_lines *lines) {
    *log = (txe_laser_log){};
    TXE_TRY(read_scans(log, lines));
    if (log->count == 0)
        return txe_error_set(lines->error, TXE_ERR_DATA,
                             "%s has no FLASER line, so it is no CARMEN log with scans",
                             lines->name);
    if (has_fixed_offset(log))
        for (int i = 0; i < log->count; i++)
            log->entries[i].odometry = log->entries[i].pose;
    return TXE_OK;
}

txe_status txe_carmen_load(txe_laser_log *out, txe_context *ctx, const char *path) {
    txe_lines lines;
    *out = (txe_laser_log){};
    txe_status status = txe_text_open(&lines, path, txe_error_of(ctx));
    if (status == TXE_OK)
        status = txe_carmen_read(out, &lines);
    txe_text_close(&lines);
    if (status != TXE_OK)
        txe_laser_log_free(out);
    return status;
}

void txe_laser_log_free(txe_laser_log *log) {
    if (!log)
        return;
    for (int i = 0; i < log->count; i++)
        free((void *)log->entries[i].scan.ranges);
    free(log->entries);
    *log = (txe_laser_log){};
}

#include <texeleye/video.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <texeleye/io.h>

#include "core/image.h"
#include "io/output.h"
#include "io/picture.h"
#include "io/series.h"
#include "io/sources.h"
#include "io/y4m.h"

enum {
    MAX_FPS = 100000
};

typedef enum {
    LAST_PICTURE,
    EVERY_PICTURE,
    VIDEO,
} recorder_kind;

struct txe_recorder {
    txe_context *ctx;
    char *name;
    recorder_kind kind;
    double fps;
    txe_status broken; /* Once writing has failed, nothing more is written. */

    txe_image last;             /* A single picture stays on the GPU until the end. */
    txe_readback *readbacks[2]; /* Even and odd frames. */
    int64_t begun, written;

    txe_output video;
    txe_shape video_shape;
    off_t whole_bytes;
};

txe_recorder_opts txe_recorder_defaults(void) {
    return (txe_recorder_opts){};
}

static bool is_stream(const char *name) {
    struct stat file;
    return strcmp(name, "-") == 0 || strcmp(name, "/dev/stdout") == 0 ||
           (stat(name, &file) == 0 && !S_ISREG(file.st_mode));
}

static txe_status open_pictures(txe_recorder *recorder, bool rewrite) {
    txe_error *error = txe_error_of(recorder->ctx);
    int places = txe_series_places(recorder->name);
    if (places > 1)
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "'%s' has %d places for the frame's number, and may have one",
                             recorder->name, places);
    recorder->kind = places || rewrite ? EVERY_PICTURE : LAST_PICTURE;
    if (recorder->kind == EVERY_PICTURE || is_stream(recorder->name))
        return TXE_OK;
    /* Finds out now, and not after the last frame, if the picture cannot be written. */
    txe_output trial;
    TXE_TRY(txe_output_open(&trial, recorder->name, error));
    txe_output_close(&trial, TXE_END, error);
    return TXE_OK;
}

static txe_status open_recorder(txe_recorder *recorder, txe_recorder_opts opts) {
    txe_context *ctx = recorder->ctx;
    const char *name = recorder->name;
    if (!(opts.fps >= 0 && opts.fps <= MAX_FPS))
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "cannot record at %g frames a second", opts.fps);
    recorder->fps = opts.fps > 0 ? opts.fps : TXE_USUAL_FPS;
    for (int i = 0; i < TXE_COUNT(recorder->readbacks); i++)
        TXE_TRY(txe_readback_create(&recorder->readbacks[i], ctx));
    if (txe_picture_format_of(name))
        return open_pictures(recorder, opts.rewrite);
    if (!txe_has_extension(name, "y4m") && !is_stream(name))
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "cannot tell what to write to '%s': end the name with .png, .jpg, .pgm, "
                        ".ppm, .pnm or .y4m. For other video, write to - and pipe that into "
                        "'ffmpeg -i - NAME'",
                        name);
    recorder->kind = VIDEO;
    TXE_TRY(txe_output_open(&recorder->video, name, txe_error_of(ctx)));
    /* Frames are large, and no part of one may linger in a buffer after a failure. */
    setvbuf(recorder->video.file, nullptr, _IONBF, 0);
    txe_widen_pipe(fileno(recorder->video.file));
    return TXE_OK;
}

txe_status txe_recorder_open(txe_recorder **out, txe_context *ctx, const char *name,
                             const txe_recorder_opts *opts) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    *out = nullptr;
    if (!name)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "the output's name is NULL");
    txe_recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder)
        return txe_fail_memory(ctx);
    recorder->ctx = ctx;
    recorder->last = txe_image_empty(ctx);
    recorder->name = strdup(name);
    txe_status status = recorder->name
                            ? open_recorder(recorder, opts ? *opts : txe_recorder_defaults())
                            : txe_fail_memory(ctx);
    if (status == TXE_OK)
        *out = recorder;
    else
        txe_recorder_discard(recorder);
    return status;
}

static txe_status write_oldest(txe_recorder *recorder) {
    txe_error *error = txe_error_of(recorder->ctx);
    txe_view view;
    TXE_TRY(txe_readback_end(&view, recorder->readbacks[recorder->written % 2]));
    if (recorder->kind == EVERY_PICTURE) {
        char path[PATH_MAX];
        TXE_TRY(txe_series_path(path, recorder->name, recorder->written, error));
        return txe_picture_save(path, &view, error);
    }
    FILE *file = recorder->video.file;
    if (recorder->written == 0)
        txe_y4m_write_header(file, &view, recorder->fps);
    txe_y4m_write_frame(file, &view);
    TXE_TRY(txe_output_flush(&recorder->video, error));
    recorder->whole_bytes = ftello(file);
    return TXE_OK;
}

static txe_status write_all_but(txe_recorder *recorder, int travelling) {
    while (recorder->broken == TXE_OK && recorder->begun - recorder->written > travelling) {
        recorder->broken = write_oldest(recorder);
        recorder->written += recorder->broken == TXE_OK;
    }
    return recorder->broken;
}

static txe_status choose_view(txe_view *like, txe_recorder *recorder, txe_shape shape) {
    txe_error *error = txe_error_of(recorder->ctx);
    if (recorder->kind != VIDEO)
        return txe_picture_layout(&like->layout, recorder->name, shape.format, error);
    if (recorder->begun == 0)
        recorder->video_shape = shape;
    txe_shape first = recorder->video_shape;
    if (!txe_same_shape(shape, first))
        return txe_error_set(
            error, TXE_ERR_ARGUMENT,
            "a video's frames must be alike, but frame %" PRId64 " is %dx%d %s after %dx%d %s",
            recorder->begun, shape.width, shape.height, txe_format_name(shape.format), first.width,
            first.height, txe_format_name(first.format));
    return txe_y4m_view_for(like, shape.format, error);
}

static void keep_last(txe_recorder *recorder, const txe_image *frame) {
    txe_image_share(&recorder->last, frame);
    recorder->written = ++recorder->begun;
    if (recorder->begun == 2)
        txe_warn(recorder->ctx,
                 "%s gets only the last frame; for all of them, put %%04d in the name or end it "
                 "with .y4m",
                 recorder->name);
}

txe_status txe_recorder_write(txe_recorder *recorder, const txe_image *frame) {
    if (!recorder)
        return TXE_ERR_ARGUMENT;
    if (recorder->broken != TXE_OK)
        return txe_fail(recorder->ctx, recorder->broken, "writing to %s has failed before",
                        recorder->name);
    TXE_TRY(txe_check_source(recorder->ctx, "record", frame, ~0U));
    txe_view like = {};
    TXE_TRY(choose_view(&like, recorder, frame->shape));
    if (recorder->kind == LAST_PICTURE) {
        keep_last(recorder, frame);
        return TXE_OK;
    }
    TXE_TRY(txe_readback_begin(recorder->readbacks[recorder->begun % 2], frame, &like));
    recorder->begun++;
    return write_all_but(recorder, 1);
}

txe_status txe_recorder_flush(txe_recorder *recorder) {
    return recorder ? write_all_but(recorder, 0) : TXE_ERR_ARGUMENT;
}

txe_status txe_recorder_close(txe_recorder *recorder) {
    if (!recorder)
        return TXE_OK;
    txe_status status = txe_recorder_flush(recorder);
    if (status != TXE_OK) {
        txe_recorder_salvage(recorder);
        return status;
    }
    if (recorder->written && recorder->kind == LAST_PICTURE)
        status = txe_image_save(recorder->name, &recorder->last);
    else if (recorder->written)
        status = txe_output_close(&recorder->video, TXE_OK, txe_error_of(recorder->ctx));
    txe_recorder_discard(recorder);
    return status;
}

static void keep_whole_frames(txe_recorder *recorder) {
    txe_output *video = &recorder->video;
    if (!*video->temporary || !recorder->written ||
        ftruncate(fileno(video->file), recorder->whole_bytes) != 0)
        return;
    clearerr(video->file);
    if (video->replaces)
        memcpy(video->target, video->temporary, sizeof video->target);
    if (txe_output_close(video, TXE_OK, txe_error_of(recorder->ctx)) == TXE_OK)
        txe_warn(recorder->ctx, "the %" PRId64 " whole frames so far are kept in %s",
                 recorder->written, video->target);
}

void txe_recorder_salvage(txe_recorder *recorder) {
    if (!recorder)
        return;
    txe_error *error = txe_error_of(recorder->ctx), cause = *error;
    txe_recorder_flush(recorder);
    keep_whole_frames(recorder);
    *error = cause;
    txe_recorder_discard(recorder);
}

void txe_recorder_discard(txe_recorder *recorder) {
    if (!recorder)
        return;
    txe_output_close(&recorder->video, TXE_END, txe_error_of(recorder->ctx));
    for (int i = 0; i < TXE_COUNT(recorder->readbacks); i++)
        txe_readback_destroy(recorder->readbacks[i]);
    txe_image_reset(&recorder->last);
    free(recorder->name);
    free(recorder);
}

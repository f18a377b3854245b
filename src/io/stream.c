#include "io/stream.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "io/picture.h"

enum {
    MAX_LINE = 4096,
    MAX_JPEG = 1 << 28,
    MAX_BETWEEN_JPEGS = 1 << 24,
    PICTURE_CHUNK = 1 << 16,
};

enum {
    MARKER = 0xff,
    FIRST_SEGMENT = 0xc0,
    FIRST_RESTART = 0xd0,
    START_OF_IMAGE = 0xd8,
    END_OF_IMAGE = 0xd9,
};

static size_t read_some(txe_stream *stream, void *bytes, size_t size) {
    ssize_t count = stream->read(stream->user, bytes, size);
    if (count < 0)
        stream->read_errno = errno;
    return count < 0 ? 0 : (size_t)count;
}

/* The next `count` bytes, which stay unread; null if the stream ends first. It waits for no
 * more than those, so a frame is never held up by the one after it. */
static const uint8_t *peek(txe_stream *stream, size_t count) {
    while (stream->end - stream->at < count) {
        memmove(stream->ahead, stream->ahead + stream->at, stream->end - stream->at);
        stream->end -= stream->at;
        stream->at = 0;
        size_t more =
            read_some(stream, stream->ahead + stream->end, sizeof stream->ahead - stream->end);
        if (!more)
            return nullptr;
        stream->end += more;
    }
    return stream->ahead + stream->at;
}

static bool starts_with(txe_stream *stream, const char *text) {
    for (size_t i = 0; text[i]; i++) {
        const uint8_t *next = peek(stream, i + 1);
        if (!next || next[i] != (uint8_t)text[i])
            return false;
    }
    return true;
}

/* Moves bytes to the end of the frame; most go there straight from the pipe. TXE_END if there
 * were fewer. */
static txe_status take(txe_stream_frame *frame, txe_stream *stream, size_t count) {
    size_t goal = frame->size + count, ready = stream->end - stream->at;
    TXE_TRY(txe_buffer_reserve(&frame->bytes, goal, stream->error));
    uint8_t *bytes = frame->bytes.data;
    size_t more = ready < count ? ready : count;
    memcpy(bytes + frame->size, stream->ahead + stream->at, more);
    stream->at += more;
    for (frame->size += more; frame->size < goal; frame->size += more)
        if (!(more = read_some(stream, bytes + frame->size, goal - frame->size)))
            return TXE_END;
    return TXE_OK;
}

static txe_status cut_short(const txe_stream *stream) {
    return txe_error_set(stream->error, TXE_ERR_DATA, "it is cut short in frame %" PRId64,
                         stream->frames);
}

static txe_status read_line(char line[MAX_LINE], txe_stream *stream) {
    for (int length = 0; length < MAX_LINE; length++) {
        if (!peek(stream, 1))
            return cut_short(stream);
        line[length] = (char)stream->ahead[stream->at++];
        if (line[length] == '\n') {
            line[length] = '\0';
            return TXE_OK;
        }
    }
    return txe_error_set(stream->error, TXE_ERR_LIMIT,
                         "a Y4M header line is longer than the limit of %d bytes", MAX_LINE);
}

static txe_status read_pixels(txe_stream_frame *frame, txe_stream *stream) {
    txe_view like = stream->format.view;
    size_t size =
        txe_view_bytes(&like) + (stream->format.has_alpha ? like.stride * like.height : 0);
    txe_status status = take(frame, stream, size);
    if (status == TXE_END)
        return txe_error_set(
            stream->error, TXE_ERR_DATA,
            "it is cut short: frame %" PRId64 " has %zu of %zu bytes%s", stream->frames,
            frame->size, size,
            stream->kind == TXE_STREAM_RAW ? "; are the size, format and stride right?" : "");
    TXE_TRY(status);
    frame->view = txe_view_of(frame->bytes.data, like.layout, like.width, like.height, like.stride);
    frame->view.range = like.range;
    return TXE_OK;
}

static txe_status read_y4m_header(txe_stream *stream) {
    char line[MAX_LINE];
    TXE_TRY(read_line(line, stream));
    return txe_y4m_parse_header(&stream->format, line, stream->error);
}

/* A header may come again, as in files that were joined with cat(1). */
static txe_status read_y4m(txe_stream_frame *frame, txe_stream *stream) {
    while (starts_with(stream, TXE_Y4M_MAGIC))
        TXE_TRY(read_y4m_header(stream));
    if (!peek(stream, 1))
        return TXE_END;
    if (!starts_with(stream, TXE_Y4M_FRAME) && peek(stream, strlen(TXE_Y4M_FRAME)))
        return txe_error_set(stream->error, TXE_ERR_DATA,
                             "frame %" PRId64 " does not start with " TXE_Y4M_FRAME
                             ": the Y4M is corrupt, or its header is wrong",
                             stream->frames);
    char line[MAX_LINE];
    TXE_TRY(read_line(line, stream));
    return read_pixels(frame, stream);
}

/* Cameras pad their frames, and HTTP streams put headers between them. */
static txe_status skip_to_jpeg(txe_stream *stream) {
    for (int skipped = 0; skipped < MAX_BETWEEN_JPEGS; skipped++, stream->at++) {
        if (!peek(stream, 1))
            return TXE_END;
        if (starts_with(stream, "\xff\xd8\xff"))
            return TXE_OK;
        if (starts_with(stream, "\xff\xd8") && !peek(stream, 3))
            return cut_short(stream);
    }
    return txe_error_set(stream->error, TXE_ERR_DATA, "no JPEG starts within %d MiB",
                         MAX_BETWEEN_JPEGS >> 20);
}

/* Takes the bytes up to the next marker, or the marker with its segment. Segments are taken by
 * their length, because a thumbnail in one has an end marker of its own. */
static txe_status take_jpeg_piece(bool *whole, txe_stream_frame *frame, txe_stream *stream) {
    const uint8_t *next = peek(stream, 2);
    if (!next)
        return TXE_END;
    if (next[0] != MARKER || next[1] == MARKER) {
        size_t ready = stream->end - stream->at;
        const uint8_t *marker = memchr(next + 1, MARKER, ready - 1);
        return take(frame, stream, marker ? (size_t)(marker - next) : ready);
    }
    int code = next[1];
    /* A frame that a camera has cut short ends where the next starts. The decoder refuses it. */
    bool next_starts = code == START_OF_IMAGE && frame->size > 0;
    *whole = next_starts || code == END_OF_IMAGE;
    if (code < FIRST_SEGMENT || (code >= FIRST_RESTART && code <= END_OF_IMAGE))
        return next_starts ? TXE_OK : take(frame, stream, 2);
    next = peek(stream, 4);
    return next ? take(frame, stream, 2 + (next[2] << 8 | next[3])) : TXE_END;
}

static txe_status read_jpeg(txe_stream_frame *frame, txe_stream *stream) {
    TXE_TRY(skip_to_jpeg(stream));
    for (bool whole = false; !whole;) {
        txe_status status = take_jpeg_piece(&whole, frame, stream);
        TXE_TRY(status == TXE_END ? cut_short(stream) : status);
        if (frame->size > MAX_JPEG)
            return txe_error_set(stream->error, TXE_ERR_LIMIT,
                                 "an MJPEG frame is past the limit of %d MiB", MAX_JPEG >> 20);
    }
    return TXE_OK;
}

static txe_status read_picture(txe_stream_frame *frame, txe_stream *stream) {
    while (frame->size < TXE_MAX_PICTURE_FILE) {
        txe_status status = take(frame, stream, PICTURE_CHUNK);
        if (status != TXE_OK)
            return status == TXE_END && frame->size ? TXE_OK : status;
    }
    return txe_error_set(stream->error, TXE_ERR_LIMIT, "a picture's file must be under %d MiB",
                         TXE_MAX_PICTURE_FILE >> 20);
}

static txe_status find_kind(txe_stream *stream) {
    if (!peek(stream, 1))
        return txe_error_set(stream->error, TXE_ERR_DATA, "it is empty");
    if (starts_with(stream, TXE_Y4M_MAGIC))
        stream->kind = TXE_STREAM_Y4M;
    if (stream->kind != TXE_STREAM_UNKNOWN)
        return TXE_OK;
    const uint8_t *magic = peek(stream, TXE_PICTURE_MAGIC);
    if (!magic || !txe_is_picture(magic, TXE_PICTURE_MAGIC))
        return txe_error_set(stream->error, TXE_ERR_DATA,
                             "it is not PNG, JPEG, PNM, Y4M or MJPEG. Raw frames need --size and "
                             "--format. Pipe other video in with "
                             "'ffmpeg -i VIDEO -pix_fmt yuv420p -f yuv4mpegpipe -'");
    if (!stream->is_file && magic[0] != MARKER)
        return txe_error_set(stream->error, TXE_ERR_DATA,
                             "a pipe carries Y4M, MJPEG or raw frames; give a PNG or PNM picture "
                             "as a file");
    stream->kind = magic[0] == MARKER && !stream->is_photo ? TXE_STREAM_MJPEG : TXE_STREAM_PICTURE;
    return TXE_OK;
}

static txe_status read_frame(txe_stream_frame *frame, txe_stream *stream) {
    if (stream->frames == 0)
        TXE_TRY(find_kind(stream));
    switch (stream->kind) {
    case TXE_STREAM_Y4M:
        return read_y4m(frame, stream);
    case TXE_STREAM_MJPEG:
        return read_jpeg(frame, stream);
    case TXE_STREAM_RAW:
        return peek(stream, 1) ? read_pixels(frame, stream) : TXE_END;
    default:
        return read_picture(frame, stream);
    }
}

txe_status txe_stream_next(txe_stream_frame *frame, txe_stream *stream) {
    *frame = (txe_stream_frame){.bytes = frame->bytes};
    txe_status status = read_frame(frame, stream);
    if (stream->read_errno) {
        errno = stream->read_errno;
        return txe_error_errno(stream->error, "cannot read it");
    }
    frame->kind = stream->kind;
    frame->fps = stream->format.fps;
    stream->frames += status == TXE_OK;
    return status;
}

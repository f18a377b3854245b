#include "platform/kms_find.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>
#include <xf86drm.h>

enum {
    FLIP_TIMEOUT_MS = 3000
};

struct txe_kms {
    txe_kms_output output;
    drmModeCrtc *before;
    txe_kms_memory memory[TXE_KMS_BUFFERS];
    uint32_t framebuffers[TXE_KMS_BUFFERS];
    int next; /* The buffer to draw in. */
    bool showing, flipping;
};

static txe_status take_over(txe_kms *kms, int max_side, txe_error *error) {
    const txe_kms_output *output = &kms->output;
    const txe_screen *screen = &output->screen;
    if (!drmIsMaster(output->card))
        return txe_error_set(error, TXE_ERR_BUSY,
                             "a desktop or another program holds the screen on %s; run from a text "
                             "console (Ctrl+Alt+F3), or pipe to a player: -o - | ffplay -",
                             screen->card);
    if (txe_max(screen->width, screen->height) > max_side)
        return txe_error_set(error, TXE_ERR_LIMIT,
                             "%s is %dx%d, and this GPU draws at most %d pixels a side",
                             screen->connector, screen->width, screen->height, max_side);
    kms->before = drmModeGetCrtc(output->card, output->crtc);
    if (!kms->before)
        return txe_error_errno(error, "cannot read the state of %s", screen->connector);
    for (int i = 0; i < TXE_KMS_BUFFERS; i++) {
        txe_kms_memory *memory = &kms->memory[i];
        TXE_TRY(txe_kms_allocate_on(memory, output->card, screen->width, screen->height, error));
        if (drmModeAddFB(output->card, screen->width, screen->height, 24, 32, memory->stride,
                         memory->handle, &kms->framebuffers[i]) < 0)
            return txe_error_errno(error, "cannot make a framebuffer for %s", screen->connector);
    }
    return TXE_OK;
}

txe_status txe_kms_open(txe_kms **out, const char *name, int max_side, txe_error *error) {
    txe_kms *kms = calloc(1, sizeof *kms);
    if (!kms)
        return txe_error_memory(error);
    txe_status status = txe_kms_find(&kms->output, name, max_side, error);
    if (status == TXE_OK)
        status = take_over(kms, max_side, error);
    if (status == TXE_OK)
        *out = kms;
    else
        txe_kms_close(kms);
    return status;
}

static void restore(txe_kms *kms) {
    txe_kms_output *output = &kms->output;
    drmModeCrtc *before = kms->before;
    if (before->mode_valid && before->buffer_id)
        drmModeSetCrtc(output->card, output->crtc, before->buffer_id, before->x, before->y,
                       &output->connector, 1, &before->mode);
    else
        drmModeSetCrtc(output->card, output->crtc, 0, 0, 0, nullptr, 0, nullptr);
}

/* Closing the card frees its framebuffers and handles. */
void txe_kms_close(txe_kms *kms) {
    if (!kms)
        return;
    if (kms->showing) {
        (void)txe_kms_acquire(&(int){0}, kms, &(txe_error){""});
        restore(kms);
    }
    for (int i = 0; i < TXE_KMS_BUFFERS; i++)
        if (kms->memory[i].handle)
            close(kms->memory[i].dmabuf);
    drmModeFreeCrtc(kms->before);
    if (kms->output.card >= 0)
        close(kms->output.card);
    free(kms);
}

txe_screen txe_kms_screen(const txe_kms *kms) {
    return kms->output.screen;
}

txe_dmabuf txe_kms_buffer(const txe_kms *kms, int index) {
    const txe_kms_memory *memory = &kms->memory[index];
    return (txe_dmabuf){TXE_LAYOUT_BGRX, kms->output.screen.width, kms->output.screen.height,
                        .planes = {{memory->dmabuf, 0, memory->stride}}};
}

static void flipped([[maybe_unused]] int card, [[maybe_unused]] unsigned count,
                    [[maybe_unused]] unsigned seconds, [[maybe_unused]] unsigned microseconds,
                    void *user) {
    ((txe_kms *)user)->flipping = false;
}

txe_status txe_kms_acquire(int *index, txe_kms *kms, txe_error *error) {
    const char *name = kms->output.screen.connector;
    drmEventContext events = {.version = 2, .page_flip_handler = flipped};
    while (kms->flipping) {
        int ready = poll(&(struct pollfd){kms->output.card, POLLIN, 0}, 1, FLIP_TIMEOUT_MS);
        if (ready == 0)
            return txe_error_set(error, TXE_ERR_TIMEOUT, "%s has stopped refreshing", name);
        if ((ready < 0 || drmHandleEvent(kms->output.card, &events) < 0) && errno != EINTR)
            return txe_error_errno(error, "cannot wait for %s", name);
    }
    *index = kms->next;
    return TXE_OK;
}

/* The first frame sets the mode, and so does one whose flip is refused, as it is once the screen
 * has been turned off or plugged in again. */
txe_status txe_kms_present(txe_kms *kms, txe_error *error) {
    txe_kms_output *output = &kms->output;
    uint32_t framebuffer = kms->framebuffers[kms->next];
    kms->flipping = kms->showing && drmModePageFlip(output->card, output->crtc, framebuffer,
                                                    DRM_MODE_PAGE_FLIP_EVENT, kms) == 0;
    if (!kms->flipping && drmModeSetCrtc(output->card, output->crtc, framebuffer, 0, 0,
                                         &output->connector, 1, &output->mode) < 0)
        return txe_error_errno(error, "cannot show a frame on %s", output->screen.connector);
    kms->showing = true;
    kms->next = (kms->next + 1) % TXE_KMS_BUFFERS;
    return TXE_OK;
}

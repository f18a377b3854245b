#include "platform/kms_find.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"

typedef struct {
    int max_side;
    void (*visit)(void *user, const txe_kms_output *output, bool connected);
    void *user;
} search;

/* The screen's own if it fits, and otherwise the first that does: the kernel lists the largest
 * first. A screen with none that fits keeps its own, for the message. */
static drmModeModeInfo best_mode(const drmModeConnector *connector, int max_side) {
    const drmModeModeInfo *best = nullptr;
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        if (txe_max(mode->hdisplay, mode->vdisplay) <= max_side &&
            (!best || (mode->type & ~best->type & DRM_MODE_TYPE_PREFERRED)))
            best = mode;
    }
    return best ? *best : connector->modes[0];
}

/* The one that drives the connector now, or else a possible one, idle if there is any. */
static uint32_t best_crtc(int card, const drmModeRes *resources,
                          const drmModeConnector *connector) {
    drmModeEncoder *encoder = drmModeGetEncoder(card, connector->encoder_id);
    uint32_t best = encoder ? encoder->crtc_id : 0;
    drmModeFreeEncoder(encoder);
    if (best)
        return best;
    uint32_t possible = 0;
    for (int i = 0; i < connector->count_encoders; i++) {
        encoder = drmModeGetEncoder(card, connector->encoders[i]);
        possible |= encoder ? encoder->possible_crtcs : 0;
        drmModeFreeEncoder(encoder);
    }
    for (int i = resources->count_crtcs - 1; i >= 0; i--) {
        drmModeCrtc *crtc = possible >> i & 1 ? drmModeGetCrtc(card, resources->crtcs[i]) : nullptr;
        if (crtc && (!best || !crtc->mode_valid))
            best = crtc->crtc_id;
        drmModeFreeCrtc(crtc);
    }
    return best;
}

/* A composite output cannot tell whether it is connected, but it has modes. */
static void visit_connector(const search *search, txe_kms_output output,
                            const drmModeRes *resources, const drmModeConnector *connector) {
    if (connector->connection == DRM_MODE_DISCONNECTED || connector->count_modes == 0)
        return;
    const char *type = drmModeGetConnectorTypeName(connector->connector_type);
    snprintf(output.screen.connector, sizeof output.screen.connector, "%s-%u",
             type ? type : "Unknown", connector->connector_type_id);
    output.connector = connector->connector_id;
    output.crtc = best_crtc(output.card, resources, connector);
    output.mode = best_mode(connector, search->max_side);
    output.screen.width = output.mode.hdisplay;
    output.screen.height = output.mode.vdisplay;
    output.screen.refresh = output.mode.vrefresh;
    if (output.crtc)
        search->visit(search->user, &output, connector->connection == DRM_MODE_CONNECTED);
}

/* A card that only renders has no resources. */
static void visit_card(const search *search, const txe_kms_output *output) {
    drmModeRes *resources = drmModeGetResources(output->card);
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        drmModeConnector *connector = drmModeGetConnector(output->card, resources->connectors[i]);
        if (connector)
            visit_connector(search, *output, resources, connector);
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
}

typedef struct {
    const char *name;
    txe_kms_output best;
    bool found, connected;
    char others[256];
} choice;

static void consider(void *user, const txe_kms_output *output, bool connected) {
    choice *choice = user;
    const txe_screen *screen = &output->screen;
    txe_append(choice->others, sizeof choice->others, "%s%s on %s", *choice->others ? ", " : "",
               screen->connector, screen->card);
    bool named = !*choice->name || strcasecmp(choice->name, screen->connector) == 0 ||
                 strcmp(choice->name, screen->card) == 0;
    if (named && (!choice->found || (connected && !choice->connected))) {
        choice->best = *output;
        choice->found = true;
        choice->connected = connected;
    }
}

static txe_status explain_none(const choice *choice, const char *forbidden, txe_error *error) {
    if (*choice->others)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "there is no screen '%s'; there is %s",
                             choice->name, choice->others);
    if (*forbidden)
        return txe_error_set(error, TXE_ERR_PERMISSION,
                             "no permission on %s (add this user to the 'video' group)", forbidden);
    return txe_error_set(error, TXE_ERR_DISCONNECTED,
                         "no screen is connected to a /dev/dri/card; to watch in a window, or over "
                         "ssh, use: -o - | ffplay -");
}

txe_status txe_kms_find(txe_kms_output *output, const char *name, int max_side, txe_error *error) {
    choice choice = {.name = name ? name : "", .best.card = -1};
    char forbidden[32] = "";
    for (int number = 0; number < TXE_KMS_CARDS && !choice.connected; number++) {
        txe_kms_output each = {};
        each.card = txe_kms_open_card(each.screen.card, number);
        if (each.card < 0) {
            if (errno == EACCES || errno == EPERM)
                memcpy(forbidden, each.screen.card, sizeof forbidden);
            continue;
        }
        int before = choice.best.card;
        visit_card(&(search){max_side, consider, &choice}, &each);
        int beaten = choice.best.card == each.card ? before : each.card;
        if (beaten >= 0)
            close(beaten);
    }
    *output = choice.best;
    return choice.found ? TXE_OK : explain_none(&choice, forbidden, error);
}

typedef struct {
    void (*found)(void *user, const txe_screen *);
    void *user;
} listener;

static void tell(void *user, const txe_kms_output *output, [[maybe_unused]] bool connected) {
    const listener *listener = user;
    listener->found(listener->user, &output->screen);
}

void txe_kms_list(void (*found)(void *user, const txe_screen *), void *user) {
    for (int number = 0; number < TXE_KMS_CARDS; number++) {
        txe_kms_output each = {};
        each.card = txe_kms_open_card(each.screen.card, number);
        if (each.card < 0)
            continue;
        visit_card(&(search){INT_MAX, tell, &(listener){found, user}}, &each);
        close(each.card);
    }
}

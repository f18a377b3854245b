/* Choosing among cards and connectors that the virtual machine does not have. This program stands
 * in for libdrm and for the /dev/dri/card nodes. */
#include "tests/support/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "platform/kms_find.h"

enum {
    CARDS = 2,
    FIRST_FD = 700,
    ENCODER = 5,
    BUSY_CRTC = 30,
    IDLE_CRTC = 31,
};

static drmModeModeInfo modes[] = {
    {.hdisplay = 4096, .vdisplay = 2160},
    {.hdisplay = 3840, .vdisplay = 2160, .type = DRM_MODE_TYPE_PREFERRED},
    {.hdisplay = 1920, .vdisplay = 1080},
    {.hdisplay = 720, .vdisplay = 576},
};

/* A card with no connectors only renders. */
static struct {
    int count;
    drmModeConnector connectors[2];
} cards[CARDS];

int mock_open(const char *path, int flags) __asm__("open64");

int mock_open(const char *path, int flags) {
    long number = strncmp(path, "/dev/dri/card", 13) == 0 ? strtol(path + 13, nullptr, 10) : -1;
    if (number < 0)
        return (int)syscall(SYS_openat, AT_FDCWD, path, flags, 0600);
    errno = ENOENT;
    return number < CARDS ? fcntl(STDOUT_FILENO, F_DUPFD, FIRST_FD + number) : -1;
}

drmModeResPtr drmModeGetResources(int fd) {
    static uint32_t connectors[] = {0, 1}, crtcs[] = {BUSY_CRTC, IDLE_CRTC};
    drmModeRes *resources = test_alloc(sizeof *resources);
    *resources = (drmModeRes){.count_connectors = cards[fd - FIRST_FD].count,
                              .connectors = connectors,
                              .count_crtcs = 2,
                              .crtcs = crtcs};
    return resources->count_connectors ? resources : nullptr;
}

drmModeConnectorPtr drmModeGetConnector(int fd, uint32_t id) {
    return &cards[fd - FIRST_FD].connectors[id];
}

drmModeEncoderPtr drmModeGetEncoder(int fd, uint32_t id) {
    static drmModeEncoder encoder = {.possible_crtcs = 3};
    return fd >= FIRST_FD && id == ENCODER ? &encoder : nullptr;
}

drmModeCrtcPtr drmModeGetCrtc(int fd, uint32_t id) {
    static drmModeCrtc crtcs[] = {{BUSY_CRTC, .mode_valid = 1}, {IDLE_CRTC, .mode_valid = 0}};
    return fd >= FIRST_FD ? &crtcs[id - BUSY_CRTC] : nullptr;
}

#define NOTHING_TO_FREE(function, type)                                                            \
    void function(type pointer) {                                                                  \
        (void)pointer;                                                                             \
    }
NOTHING_TO_FREE(drmModeFreeResources, drmModeResPtr)
NOTHING_TO_FREE(drmModeFreeConnector, drmModeConnectorPtr)
NOTHING_TO_FREE(drmModeFreeEncoder, drmModeEncoderPtr)
NOTHING_TO_FREE(drmModeFreeCrtc, drmModeCrtcPtr)

static void plug(int card, uint32_t type, drmModeConnection connection) {
    static uint32_t encoders[] = {ENCODER};
    cards[card].connectors[cards[card].count++] = (drmModeConnector){
        .connector_type = type,
        .connector_type_id = 1,
        .connection = connection,
        .count_modes = TXE_COUNT(modes),
        .modes = modes,
        .count_encoders = 1,
        .encoders = encoders,
    };
}

/* Also unplugs everything, and checks that only the chosen card was left open. */
static txe_kms_output find(const char *name, int max_side, txe_status wanted) {
    txe_kms_output output;
    txe_error error = {""};
    txe_status status = txe_kms_find(&output, name, max_side, &error);
    memset(cards, 0, sizeof cards);
    CHECK_THAT(status == wanted, "%s", error.message);
    for (int fd = FIRST_FD; fd < FIRST_FD + CARDS; fd++)
        CHECK((close(fd) == 0) == (fd == output.card));
    return output;
}

static void the_card_with_the_screen_is_found_under_either_number(void) {
    for (int card = 0; card < CARDS; card++) {
        plug(card, DRM_MODE_CONNECTOR_DSI, DRM_MODE_DISCONNECTED);
        plug(card, DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_CONNECTED);
        txe_kms_output output = find(nullptr, 4096, TXE_OK);
        CHECK(output.card == FIRST_FD + card && output.screen.card[13] == '0' + card);
        CHECK(strcmp(output.screen.connector, "HDMI-A-1") == 0 && output.crtc == IDLE_CRTC);
    }
    plug(0, DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_DISCONNECTED);
    find(nullptr, 4096, TXE_ERR_DISCONNECTED);
}

static void composite_output_serves_when_nothing_is_connected(void) {
    static const char *const expected[] = {"Composite-1", "HDMI-A-1", "Composite-1"};
    for (int i = 0; i < TXE_COUNT(expected); i++) {
        plug(0, DRM_MODE_CONNECTOR_Composite, DRM_MODE_UNKNOWNCONNECTION);
        plug(1, DRM_MODE_CONNECTOR_HDMIA, i ? DRM_MODE_CONNECTED : DRM_MODE_DISCONNECTED);
        txe_kms_output output = find(i == 2 ? "composite-1" : "", 4096, TXE_OK);
        CHECK(strcmp(output.screen.connector, expected[i]) == 0);
    }
}

static void the_mode_is_the_preferred_one_that_the_gpu_can_draw(void) {
    plug(0, DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_CONNECTED);
    CHECK(find(nullptr, 4096, TXE_OK).screen.width == 3840);
    plug(0, DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_CONNECTED);
    CHECK(find(nullptr, 2048, TXE_OK).screen.width == 1920);
}

TEST_CASES(CASE(the_card_with_the_screen_is_found_under_either_number),
           CASE(composite_output_serves_when_nothing_is_connected),
           CASE(the_mode_is_the_preferred_one_that_the_gpu_can_draw));

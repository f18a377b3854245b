#include "platform/egl.h"

#include <GLES2/gl2.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#if TXE_WITH_GBM
#include <gbm.h>
#include <xf86drm.h>
#endif

#include "base/text.h"

enum {
    MAX_DEVICES = 32
};

static txe_egl_binding current_binding(void) {
    return (txe_egl_binding){eglGetCurrentDisplay(), eglGetCurrentContext(),
                             eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ)};
}

static bool bind_to_thread(const txe_egl_binding *binding) {
    return eglMakeCurrent(binding->display, binding->draw, binding->read, binding->context);
}

txe_status txe_egl_enter(txe_egl *egl, txe_error *error) {
    egl->displaced.context = eglGetCurrentContext();
    if (egl->displaced.context == egl->own.context)
        return TXE_OK;
    egl->displaced = current_binding();
    if (bind_to_thread(&egl->own))
        return TXE_OK;
    EGLint code = eglGetError();
    if (code == EGL_BAD_ACCESS)
        return txe_error_set(error, TXE_ERR_BUSY,
                             "another thread holds this context; call txe_context_release() there");
    return txe_error_set(error, code == EGL_CONTEXT_LOST ? TXE_ERR_CONTEXT_LOST : TXE_ERR_GPU,
                         "cannot bind the GPU context (EGL error 0x%x)", code);
}

void txe_egl_leave(txe_egl *egl) {
    if (egl->displaced.context && egl->displaced.context != egl->own.context)
        bind_to_thread(&egl->displaced);
}

void txe_egl_unbind(txe_egl *egl) {
    if (egl->own.context && eglGetCurrentContext() == egl->own.context)
        bind_to_thread(&(txe_egl_binding){.display = egl->own.display});
}

bool txe_egl_has(const txe_egl *egl, const char *extension) {
    return txe_has_word(eglQueryString(egl->own.display, EGL_EXTENSIONS), extension);
}

void txe_egl_close(txe_egl *egl) {
    txe_egl_unbind(egl);
    if (egl->own.context)
        eglDestroyContext(egl->own.display, egl->own.context);
    if (egl->own.draw)
        eglDestroySurface(egl->own.display, egl->own.draw);
#if TXE_WITH_GBM
    /* Only a display on our own GBM device is ours to end. The process shares the others. */
    if (egl->gbm) {
        eglTerminate(egl->own.display);
        gbm_device_destroy(egl->gbm);
        close(egl->drm_fd);
    }
#endif
    *egl = (txe_egl){};
}

static bool renders_in_software(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") ||
                        strstr(renderer, "SwiftShader"));
}

static EGLContext create_context(const txe_egl *egl, EGLConfig config) {
    const EGLint plain[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    const EGLint reporting_resets[] = {EGL_CONTEXT_CLIENT_VERSION, 2,
                                       EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
                                       EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE};
    EGLContext context = EGL_NO_CONTEXT;
    if (txe_egl_has(egl, "EGL_EXT_create_context_robustness"))
        context = eglCreateContext(egl->own.display, config, egl->shares_with, reporting_resets);
    return context ? context : eglCreateContext(egl->own.display, config, egl->shares_with, plain);
}

static txe_status start_context(txe_egl *egl, txe_error *error) {
    txe_egl_binding *own = &egl->own;
    if (!own->display || !eglInitialize(own->display, nullptr, nullptr))
        return txe_error_set(error, TXE_ERR_GPU, "%s has no EGL driver", egl->device);

    bool needs_surface = !txe_egl_has(egl, "EGL_KHR_surfaceless_context");
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_SURFACE_TYPE,
                             needs_surface ? EGL_PBUFFER_BIT : 0, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    /* Without a config the context can also draw to a screen of any format. */
    if (needs_surface || !txe_egl_has(egl, "EGL_KHR_no_config_context"))
        eglChooseConfig(own->display, wanted, &config, 1, &count);
    if (needs_surface)
        own->draw = own->read = eglCreatePbufferSurface(
            own->display, config, (const EGLint[]){EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE});

    EGLenum callers_api = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_ES_API);
    own->context = create_context(egl, config);
    eglBindAPI(callers_api);
    if (!own->context)
        return txe_error_set(error, TXE_ERR_GPU, "%s offers no OpenGL ES 2.0", egl->device);

    TXE_TRY(txe_egl_enter(egl, error));
    egl->software = renders_in_software();
    txe_egl_leave(egl);
    txe_egl_unbind(egl);
    return TXE_OK;
}

static txe_status start(txe_egl *egl, EGLDisplay display, const char *name, txe_error *error) {
    egl->own.display = display;
    snprintf(egl->device, sizeof egl->device, "%s", name);
    txe_status status = start_context(egl, error);
    if (status != TXE_OK)
        txe_egl_close(egl);
    return status;
}

static EGLDisplay platform_display(EGLenum platform, void *native) {
    PFNEGLGETPLATFORMDISPLAYEXTPROC get =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    return get ? get(platform, native, nullptr) : EGL_NO_DISPLAY;
}

static txe_status open_node([[maybe_unused]] txe_egl *egl, const char *path, txe_error *error) {
    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0) {
        txe_status status = txe_error_errno(error, "cannot open %s", path);
        if (status == TXE_ERR_PERMISSION)
            txe_error_format(error, "no permission on %s (add this user to the 'render' group)",
                             path);
        return status;
    }
#if TXE_WITH_GBM
    /* The first to open a card holds its screen, which txe_display_open() may want. */
    drmDropMaster(fd);
    egl->drm_fd = fd;
    egl->gbm = gbm_create_device(fd);
    if (egl->gbm)
        return start(egl, platform_display(EGL_PLATFORM_GBM_KHR, egl->gbm), path, error);
#else
#endif
    close(fd);
    return txe_error_set(error, TXE_ERR_GPU, "GBM cannot use %s, or this build has no GBM", path);
}

static int list_devices(EGLDeviceEXT devices[MAX_DEVICES]) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && query(MAX_DEVICES, devices, &count) ? count : 0;
}

static bool is_software_device(EGLDeviceEXT device) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    return query && txe_has_word(query(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
}

static txe_status open_device(txe_egl *egl, int index, txe_error *error) {
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = list_devices(devices);
    if (index < 0 || index >= count)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "there is no egl:%d among the %d EGL devices",
                             index, count);
    char name[16];
    snprintf(name, sizeof name, "egl:%d", index);
    return start(egl, platform_display(EGL_PLATFORM_DEVICE_EXT, devices[index]), name, error);
}

static txe_status open_software(txe_egl *egl, txe_error *error) {
    EGLDeviceEXT devices[MAX_DEVICES];
    for (int i = list_devices(devices) - 1; i >= 0; i--)
        if (is_software_device(devices[i]))
            return start(egl, platform_display(EGL_PLATFORM_DEVICE_EXT, devices[i]), "software",
                         error);
    return txe_error_set(error, TXE_ERR_GPU, "Mesa's software renderer is not installed");
}

/* Mesa's surfaceless platform, or a vendor driver that knows no platforms. */
static txe_status open_default(txe_egl *egl, txe_error *error) {
    bool surfaceless = txe_has_word(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS),
                                    "EGL_MESA_platform_surfaceless");
    EGLDisplay display = surfaceless ? platform_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr)
                                     : eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return start(egl, display, "default", error);
}

typedef struct {
    txe_egl best, candidate;
    txe_error obstacle;       /* Of the latest candidate. */
    txe_error first_obstacle; /* The likeliest reason that there is no GPU. */
} gpu_search;

static bool found_gpu(const gpu_search *search) {
    return search->best.own.context && !search->best.software;
}

/* Keeps the candidate if it is a GPU, or else the first software renderer that works. */
static void consider(gpu_search *search, txe_status opened) {
    if (opened == TXE_OK && search->candidate.software)
        txe_error_format(&search->obstacle,
                         "Mesa has no GPU driver for %s, or was told not to use it",
                         search->candidate.device);
    if (!search->first_obstacle.message[0])
        search->first_obstacle = search->obstacle;
    if (opened == TXE_OK && (!search->candidate.software || !search->best.own.context)) {
        txe_egl_close(&search->best);
        search->best = search->candidate;
        search->candidate = (txe_egl){};
    }
    txe_egl_close(&search->candidate);
}

static txe_status open_best(txe_egl *egl, txe_error *error) {
    gpu_search search = {};
    glob_t nodes = {};
    glob("/dev/dri/renderD*", 0, nullptr, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc && !found_gpu(&search); i++)
        consider(&search, open_node(&search.candidate, nodes.gl_pathv[i], &search.obstacle));
    globfree(&nodes);

    EGLDeviceEXT devices[MAX_DEVICES];
    int count = found_gpu(&search) ? 0 : list_devices(devices);
    for (int i = 0; i < count && !found_gpu(&search); i++)
        if (!is_software_device(devices[i]))
            consider(&search, open_device(&search.candidate, i, &search.obstacle));

    const char *why = search.first_obstacle.message[0] ? search.first_obstacle.message
                                                       : "this machine has no GPU render node";
    *egl = search.best;
    if (!egl->own.context && open_default(egl, error) != TXE_OK &&
        open_software(egl, error) != TXE_OK)
        return txe_error_set(error, TXE_ERR_GPU,
                             "no OpenGL ES 2.0: %s, and %s (Debian: libegl-mesa0, libgl1-mesa-dri)",
                             why, error->message);
    txe_append(egl->software_reason, sizeof egl->software_reason, "%s", why);
    return TXE_OK;
}

static txe_status open_named(txe_egl *egl, const char *device, txe_error *error) {
    double index;
    if (device[0] == '/')
        return open_node(egl, device, error);
    if (strcmp(device, "software") == 0)
        return open_software(egl, error);
    if (strcmp(device, "default") == 0)
        return open_default(egl, error);
    if (strncmp(device, "egl:", 4) == 0 && txe_parse_number(&index, device + 4) && index >= 0 &&
        index < MAX_DEVICES)
        return open_device(egl, (int)index, error);
    return txe_error_set(error, TXE_ERR_ARGUMENT,
                         "unknown device '%s'; give a path such as /dev/dri/renderD128, 'egl:N', "
                         "'default' or 'software'",
                         device);
}

txe_status txe_egl_open(txe_egl *egl, const char *device, txe_error *error) {
    *egl = (txe_egl){};
    if (!device)
        return open_best(egl, error);
    TXE_TRY(open_named(egl, device, error));
    txe_append(egl->software_reason, sizeof egl->software_reason, "device '%s' was asked for",
               device);
    return TXE_OK;
}

txe_status txe_egl_share(txe_egl *egl, txe_error *error) {
    *egl = (txe_egl){.shares_with = eglGetCurrentContext(),
                     .software_reason = "the caller's context renders in software"};
    if (!egl->shares_with)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "no EGL context is current on this thread");
    return start(egl, eglGetCurrentDisplay(), "shared", error);
}

/* texeleye info: one line for the GPU, and one for each camera and each screen. */
#include <texeleye/camera.h>
#include <texeleye/display.h>

#include "cli/cli.h"

typedef struct {
    cli *cli;
    cli_exit exit;
} listing;

static cJSON *line_for(const char *kind) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "kind", kind);
    return line;
}

static void emit(listing *listing, cJSON *line) {
    if (listing->exit == CLI_DONE)
        listing->exit = cli_emit(listing->cli, line);
    else
        cJSON_Delete(line);
}

static void add_size(cJSON *object, int width, int height) {
    cJSON_AddNumberToObject(object, "width", width);
    cJSON_AddNumberToObject(object, "height", height);
}

static void list_gpu(listing *listing) {
    txe_gpu_info gpu = txe_context_info(listing->cli->gpu);
    cJSON *line = line_for("gpu");
    cJSON_AddStringToObject(line, "renderer", gpu.renderer);
    cJSON_AddStringToObject(line, "version", gpu.version);
    cJSON_AddStringToObject(line, "device", gpu.device);
    cJSON_AddBoolToObject(line, "software", gpu.software_reason != nullptr);
    if (gpu.software_reason)
        cJSON_AddStringToObject(line, "software_reason", gpu.software_reason);
    cJSON_AddNumberToObject(line, "max_texture_size", gpu.max_texture_size);
    cJSON_AddNumberToObject(line, "max_image_side", TXE_MAX_SIDE);
    cJSON_AddNumberToObject(line, "max_image_pixels", TXE_MAX_PIXELS);
    cJSON *features = cJSON_AddObjectToObject(line, "features");
    for (unsigned feature = 1; feature < TXE_FEATURE_ALL; feature <<= 1)
        cJSON_AddBoolToObject(features, txe_feature_name(feature), (gpu.features & feature) != 0);
    emit(listing, line);
}

static void add_modes(cJSON *line, const txe_camera_device *camera) {
    cJSON *modes = cJSON_AddArrayToObject(line, "modes");
    for (int i = 0; modes && i < camera->mode_count; i++) {
        const txe_camera_mode *mode = &camera->modes[i];
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "format", mode->format);
        add_size(object, mode->width, mode->height);
        if (mode->fps > 0)
            cJSON_AddNumberToObject(object, "fps", mode->fps);
        cJSON_AddItemToArray(modes, object);
    }
}

static void add_controls(cJSON *line, const txe_camera_device *camera) {
    cJSON *controls = cJSON_AddObjectToObject(line, "controls");
    for (int i = 0; i < camera->control_count; i++) {
        const txe_camera_control *control = &camera->controls[i];
        cJSON *object = cJSON_AddObjectToObject(controls, control->name);
        cJSON_AddNumberToObject(object, "value", (double)control->value);
        cJSON_AddNumberToObject(object, "min", (double)control->minimum);
        cJSON_AddNumberToObject(object, "max", (double)control->maximum);
    }
}

static void list_camera(void *listing, const txe_camera_device *camera) {
    cJSON *line = line_for("camera");
    cJSON_AddStringToObject(line, "path", camera->path);
    cJSON_AddStringToObject(line, "name", camera->name);
    cJSON_AddStringToObject(line, "driver", camera->driver);
    cJSON_AddStringToObject(line, "bus", camera->bus);
    if (camera->problem)
        cJSON_AddStringToObject(line, "problem", camera->problem);
    add_modes(line, camera);
    add_controls(line, camera);
    emit(listing, line);
}

static void list_screen(void *listing, const txe_screen *screen) {
    cJSON *line = line_for("display");
    cJSON_AddStringToObject(line, "card", screen->card);
    cJSON_AddStringToObject(line, "connector", screen->connector);
    add_size(line, screen->width, screen->height);
    cJSON_AddNumberToObject(line, "refresh", screen->refresh);
    emit(listing, line);
}

/* A build without cameras or screens has none to list. */
static cli_exit check_listed(const cli *cli, txe_status status) {
    return cli_check(cli, status == TXE_ERR_UNSUPPORTED ? TXE_OK : status);
}

static cli_exit run(cli *cli) {
    CLI_TRY(cli_open_gpu_quietly(cli));
    listing listing = {cli, CLI_DONE};
    list_gpu(&listing);
    CLI_TRY(check_listed(cli, txe_camera_list(cli->gpu, list_camera, &listing)));
    CLI_TRY(check_listed(cli, txe_display_list(cli->gpu, list_screen, &listing)));
    return listing.exit;
}

static const cli_option options[] = {{}};

const cli_command cli_command_info = {
    .name = "info",
    .arguments = "",
    .summary = "Describe the GPU, the cameras and the screens",
    .details =
        "Each line has a \"kind\": \"gpu\", \"camera\" or \"display\". A camera's modes give "
        "what --format,\n--size and --fps take, and its controls what --control takes.\n",
    .options = options,
    .run = run,
};

#include "platform/v4l2.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

typedef struct v4l2_query_ext_ctrl control_query;

/* A short name for a value and its automatic mode. Drivers differ in which of two they have. */
typedef struct {
    const char *name;
    uint32_t values[2];
    uint32_t mode;
    int manual, automatic[2];
} control_alias;

static const control_alias aliases[] = {
    {"exposure",
     {V4L2_CID_EXPOSURE_ABSOLUTE, V4L2_CID_EXPOSURE},
     V4L2_CID_EXPOSURE_AUTO,
     V4L2_EXPOSURE_MANUAL,
     {V4L2_EXPOSURE_AUTO, V4L2_EXPOSURE_APERTURE_PRIORITY}},
    {"gain", {V4L2_CID_GAIN, V4L2_CID_ANALOGUE_GAIN}, V4L2_CID_AUTOGAIN, 0, {1, 1}},
    {"white_balance", {V4L2_CID_WHITE_BALANCE_TEMPERATURE}, V4L2_CID_AUTO_WHITE_BALANCE, 0, {1, 1}},
    {"focus", {V4L2_CID_FOCUS_ABSOLUTE}, V4L2_CID_FOCUS_AUTO, 0, {1, 1}},
};

typedef struct {
    char text[32];
} plain_name;

/* "White Balance, Automatic" becomes "white_balance_automatic". */
static plain_name plain(const void *label) {
    plain_name name = {""};
    size_t length = 0;
    bool gap = false;
    for (const unsigned char *c = label; *c && length + 1 + gap < sizeof name.text; c++) {
        if (gap && isalnum(*c))
            name.text[length++] = '_';
        if (isalnum(*c))
            name.text[length++] = (char)tolower(*c);
        gap = !isalnum(*c) && length > 0;
    }
    return name;
}

static bool same_name(const void *a, const void *b) {
    return strcmp(plain(a).text, plain(b).text) == 0;
}

static bool is_menu(const control_query *query) {
    return query->type == V4L2_CTRL_TYPE_MENU;
}

static bool holds_number(const control_query *query) {
    return query->type != V4L2_CTRL_TYPE_CTRL_CLASS &&
           !(query->flags & (V4L2_CTRL_FLAG_DISABLED | V4L2_CTRL_FLAG_HAS_PAYLOAD));
}

static bool query_control(txe_v4l2_control *control, const txe_v4l2 *device, uint32_t id) {
    control->query = (control_query){.id = id};
    if (!id || txe_v4l2_call(device, VIDIOC_QUERY_EXT_CTRL, &control->query) < 0)
        return false;
    memcpy(control->name, plain(control->query.name).text, sizeof control->name);
    return true;
}

bool txe_v4l2_next_control(txe_v4l2_control *control, const txe_v4l2 *device) {
    while (query_control(control, device, control->query.id | V4L2_CTRL_FLAG_NEXT_CTRL))
        if (holds_number(&control->query))
            return true;
    return false;
}

static bool exchange(const txe_v4l2 *device, unsigned long call, const control_query *query,
                     int64_t *value) {
    bool wide = query->type == V4L2_CTRL_TYPE_INTEGER64;
    struct v4l2_ext_control one = {.id = query->id};
    if (wide)
        one.value64 = *value;
    else
        one.value = (int32_t)*value;
    if (txe_v4l2_call(device, call, &(struct v4l2_ext_controls){.count = 1, .controls = &one}) < 0)
        return false;
    *value = wide ? one.value64 : one.value;
    return true;
}

bool txe_v4l2_read_control(int64_t *value, const txe_v4l2 *device,
                           const txe_v4l2_control *control) {
    *value = 0;
    return exchange(device, VIDIOC_G_EXT_CTRLS, &control->query, value);
}

static void remember(txe_v4l2_settings *settings, const control_query *query, int64_t value) {
    int kept = 0;
    for (int i = 0; i < settings->count; i++)
        if (settings->items[i].query.id != query->id)
            settings->items[kept++] = settings->items[i];
    if (kept < TXE_V4L2_MAX_SETTINGS)
        settings->items[kept++] = (struct txe_v4l2_setting){*query, value};
    settings->count = kept;
}

static txe_status refusal(const txe_v4l2 *device, const control_query *query, txe_error *error) {
    if (errno == ENODEV)
        return txe_v4l2_failure(device, "control", error);
    const char *why = query->flags & V4L2_CTRL_FLAG_READ_ONLY  ? "it is read-only"
                      : query->flags & V4L2_CTRL_FLAG_INACTIVE ? "its automatic mode is on"
                                                               : strerror(errno);
    return txe_error_set(error, TXE_ERR_IO, "%s refuses the control '%s': %s", device->path,
                         plain(query->name).text, why);
}

static txe_status write_control(const txe_v4l2 *device, txe_v4l2_settings *settings,
                                const control_query *query, int64_t value, txe_error *error) {
    if (!exchange(device, VIDIOC_S_EXT_CTRLS, query, &value))
        return refusal(device, query, error);
    if (query->type != V4L2_CTRL_TYPE_BUTTON)
        remember(settings, query, value);
    return TXE_OK;
}

txe_status txe_v4l2_restore_controls(const txe_v4l2 *device, const txe_v4l2_settings *settings,
                                     txe_error *error) {
    for (int i = 0; i < settings->count; i++) {
        struct txe_v4l2_setting setting = settings->items[i];
        /* A value whose automatic mode was turned on later is refused, and has no effect anyway. */
        if (!exchange(device, VIDIOC_S_EXT_CTRLS, &setting.query, &setting.value) &&
            errno == ENODEV)
            return refusal(device, &setting.query, error);
    }
    return TXE_OK;
}

static const control_alias *alias_named(const char *name) {
    for (int i = 0; i < TXE_COUNT(aliases); i++)
        if (same_name(aliases[i].name, name))
            return &aliases[i];
    return nullptr;
}

static txe_status find_control(txe_v4l2_control *control, const txe_v4l2 *device, const char *name,
                               txe_error *error) {
    const control_alias *alias = alias_named(name);
    for (int i = 0; alias && i < TXE_COUNT(alias->values); i++)
        if (query_control(control, device, alias->values[i]))
            return TXE_OK;
    char names[1024] = "";
    for (*control = (txe_v4l2_control){}; txe_v4l2_next_control(control, device);) {
        if (same_name(control->name, name))
            return TXE_OK;
        txe_append(names, sizeof names, "%s%s", *names ? ", " : "", control->name);
    }
    if (errno == ENODEV)
        return txe_v4l2_failure(device, "control", error);
    return txe_error_set(error, TXE_ERR_ARGUMENT, "%s has no control '%s'; it has %s", device->path,
                         name, *names ? names : "none");
}

txe_status txe_v4l2_get_control(int64_t *value, const txe_v4l2 *device, const char *name,
                                txe_error *error) {
    txe_v4l2_control control;
    TXE_TRY(find_control(&control, device, name, error));
    return txe_v4l2_read_control(value, device, &control) ? TXE_OK
                                                          : refusal(device, &control.query, error);
}

static txe_status parse_entry(int64_t *value, const txe_v4l2 *device,
                              const txe_v4l2_control *control, const char *text, txe_error *error) {
    double number;
    bool is_number = txe_parse_number(&number, text);
    char entries[1024] = "";
    for (*value = control->query.minimum; *value <= control->query.maximum; ++*value) {
        struct v4l2_querymenu entry = {.id = control->query.id, .index = (uint32_t)*value};
        if (txe_v4l2_call(device, VIDIOC_QUERYMENU, &entry) < 0)
            continue;
        if (is_number ? number == (double)*value : same_name(entry.name, text))
            return TXE_OK;
        txe_append(entries, sizeof entries, "%s%s (%u)", *entries ? ", " : "",
                   plain(entry.name).text, entry.index);
    }
    return txe_error_set(error, TXE_ERR_ARGUMENT, "the control '%s' takes one of %s, and not '%s'",
                         control->name, entries, text);
}

/* The driver would clamp a value that is out of range, and say nothing. */
static txe_status parse_value(int64_t *value, const txe_v4l2 *device,
                              const txe_v4l2_control *control, const char *text, txe_error *error) {
    const control_query *query = &control->query;
    if (is_menu(query))
        return parse_entry(value, device, control, text, error);
    int64_t most = query->type == V4L2_CTRL_TYPE_BUTTON ? 1 : query->maximum;
    double number;
    if (!txe_parse_number(&number, text) || number != floor(number) || fabs(number) > 0x1p53 ||
        (int64_t)number < query->minimum || (int64_t)number > most)
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "the control '%s' takes a whole number from %" PRId64 " to %" PRId64
                             ", and not '%s'",
                             control->name, (int64_t)query->minimum, most, text);
    *value = (int64_t)number;
    return TXE_OK;
}

static txe_status set_automatic(const txe_v4l2 *device, txe_v4l2_settings *settings,
                                const control_alias *alias, txe_error *error) {
    txe_v4l2_control mode;
    if (!query_control(&mode, device, alias->mode))
        return txe_error_set(error, TXE_ERR_ARGUMENT, "%s has no automatic %s", device->path,
                             alias->name);
    if (write_control(device, settings, &mode.query, alias->automatic[0], error) == TXE_OK)
        return TXE_OK;
    return write_control(device, settings, &mode.query, alias->automatic[1], error);
}

txe_status txe_v4l2_set_control(const txe_v4l2 *device, txe_v4l2_settings *settings,
                                const char *name, const char *value, txe_error *error) {
    const control_alias *alias = alias_named(name);
    if (alias && same_name(value, "auto"))
        return set_automatic(device, settings, alias, error);
    txe_v4l2_control control, mode;
    int64_t number;
    TXE_TRY(find_control(&control, device, name, error));
    TXE_TRY(parse_value(&number, device, &control, value, error));
    if (alias && query_control(&mode, device, alias->mode))
        TXE_TRY(write_control(device, settings, &mode.query, alias->manual, error));
    return write_control(device, settings, &control.query, number, error);
}

#include "pipeline/bind.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

static const txe_word truth_words[] = {{"true", 1}, {"false", 0}, {"yes", 1}, {"no", 0}, {"on", 1},
                                       {"off", 0},  {"1", 1},     {"0", 0},   {}};

static void add_suggestion(txe_error *error, const txe_suggestion *suggestion) {
    if (suggestion->best)
        txe_append(error->message, sizeof error->message, "; did you mean '%s'?", suggestion->best);
}

static bool read_number(double *value, const txe_option *option, txe_suggestion *text) {
    const txe_word *words = option->type == TXE_OPTION_BOOL ? truth_words : option->words;
    for (const txe_word *word = words; word && word->name; word++) {
        *value = word->value;
        if (strcasecmp(word->name, text->wrong) == 0)
            return true;
        if (option->type != TXE_OPTION_BOOL)
            txe_suggest(text, word->name);
    }
    if (option->type == TXE_OPTION_BOOL || option->type == TXE_OPTION_CHOICE)
        return false;
    /* The number behind a word is not for pipeline text. */
    txe_option plain = *option;
    plain.words = nullptr;
    return txe_parse_number(value, text->wrong) && txe_option_allows(&plain, *value);
}

static bool set_option(txe_bound_stage *bound, const txe_option *option, const txe_setting *setting,
                       txe_suggestion *text) {
    void *field = bound->opts.bytes + option->offset;
    double value;
    switch (option->type) {
    case TXE_OPTION_TEXT:
        *(const char **)field = setting->text;
        return true;
    case TXE_OPTION_IMAGE:
        txe_suggest(text, "input");
        for (const txe_stage *earlier = bound->stage.previous; earlier; earlier = earlier->previous)
            if (earlier->kept_name)
                txe_suggest(text, earlier->kept_name);
        return (*(const txe_image **)field = txe_stage_image(&bound->stage, setting->text));
    case TXE_OPTION_LIST:
        *(txe_list *)field = setting->numbers;
        for (int i = 0; i < setting->numbers.count; i++)
            if (!txe_option_allows(option, setting->numbers.values[i]))
                return false;
        return setting->numbers.count > 0;
    default:
        if (!read_number(&value, option, text))
            return false;
        txe_option_store(option, &bound->opts, value);
        return true;
    }
}

static txe_status bind_option(txe_bound_stage *bound, const txe_option *option,
                              const txe_setting *setting, const txe_parsed *parsed) {
    txe_suggestion text = {.wrong = setting->text};
    if (set_option(bound, option, setting, &text))
        return TXE_OK;
    txe_error *error = txe_error_of(bound->stage.ctx);
    char allowed[256];
    txe_error_format(error, "%s: %s must be %s", bound->stage.op->info.name, option->name,
                     txe_option_describe(allowed, sizeof allowed, option));
    add_suggestion(error, &text);
    return txe_point_at(parsed, setting->text, error);
}

static txe_status refuse_option(const txe_op_info *op, const char *name, const txe_parsed *parsed,
                                txe_error *error) {
    txe_suggestion suggestion = {.wrong = name};
    txe_error_format(error, "%s has no option '%.80s' (it has%s", op->name, name,
                     op->option_count ? "" : " none");
    for (int i = 0; i < op->option_count; i++) {
        txe_append(error->message, sizeof error->message, "%s %s", i ? "," : "",
                   op->options[i].name);
        txe_suggest(&suggestion, op->options[i].name);
    }
    txe_append(error->message, sizeof error->message, ")");
    add_suggestion(error, &suggestion);
    return txe_point_at(parsed, name, error);
}

static int option_index(const txe_op_info *op, const char *name) {
    for (int i = 0; i < op->option_count; i++)
        if (strcasecmp(op->options[i].name, name) == 0)
            return i;
    return -1;
}

txe_status txe_bind_stage(txe_bound_stage *bound, const txe_written_stage *written,
                          const txe_parsed *parsed) {
    txe_stage *stage = &bound->stage;
    txe_error *error = txe_error_of(stage->ctx);
    const txe_op_info *info;
    if (txe_op_find(&info, stage->ctx, written->name) != TXE_OK)
        return txe_point_at(parsed, written->name, error);
    stage->op = (const txe_op *)info;
    stage->opts = &bound->opts;
    stage->extras = written->settings;
    txe_op_defaults(stage->op, &bound->opts);

    uint64_t given = 0;
    for (int i = 0; i < written->setting_count; i++) {
        txe_setting setting = written->settings[i];
        bound->names_input |= strcmp(setting.text, "input") == 0;
        int index = option_index(info, setting.name);
        if (index < 0 && !stage->op->takes_any_option)
            return refuse_option(info, setting.name, parsed, error);
        if (index < 0) {
            written->settings[stage->extra_count++] = setting;
            continue;
        }
        if (given >> index & 1) {
            txe_error_format(error, "%s: %s is given twice", info->name, setting.name);
            return txe_point_at(parsed, setting.name, error);
        }
        given |= (uint64_t)1 << index;
        TXE_TRY(bind_option(bound, &info->options[index], &setting, parsed));
    }
    for (int i = 0; i < info->option_count; i++) {
        const txe_option *option = &info->options[i];
        if (option->required && !(given >> i & 1)) {
            txe_error_format(error, "%s needs the option %s: %s", info->name, option->name,
                             option->help);
            return txe_point_at(parsed, written->name, error);
        }
    }
    if (txe_op_check_opts(stage->op, stage->ctx, stage->opts) != TXE_OK)
        return txe_point_at(parsed, written->name, error);
    return TXE_OK;
}

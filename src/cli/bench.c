/* texeleye bench */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "cli/bench_measure.h"

#define NAME_WIDTH "44"

/* From ShaderCL's README. Its images are colour; Life's cells are only black or white. */
static const struct {
    const char *work;
    int width, height;
    bool colour;
    double ms;
} published[] = {
    {"gaussian:size=3", 512, 512, true, 16},  {"gaussian:size=11", 512, 512, true, 16},
    {"gaussian:size=21", 512, 512, true, 19}, {"gaussian:size=31", 512, 512, true, 33},
    {"gaussian:size=41", 512, 512, true, 55}, {"sobel", 512, 512, true, 13},
    {"sobel", 1024, 1024, true, 52},          {"sobel", 2048, 2048, true, 207},
    {"life:steps=1", 640, 480, false, 15},    {"life:steps=10", 640, 480, false, 16},
    {"life:steps=100", 640, 480, false, 37},  {"life:steps=1000", 640, 480, false, 197},
};

static const char published_note[] =
    "ShaderCL's published times include upload and readback, and are from other hardware, a "
    "GTX 660M.\nThe fair comparison is with the plain shader, which runs on this GPU.";

typedef struct {
    cli *cli;
    bool json;
    cli_bench_job usual;
    enum {
        NO_TABLE,
        OWN_TABLE,
        PUBLISHED_TABLE
    } table; /* Whose head was printed last. */
} bench;

static void print_figure(double value) {
    if (isnan(value))
        printf(" %9s", "-");
    else
        printf(" %9.*f", value < 10 ? 3 : 1, value);
}

static void print_head(bench *bench, bool with_published) {
    if (bench->table == NO_TABLE)
        printf("%s\nMilliseconds; \"+transfer\" includes upload and readback.\n",
               txe_context_info(bench->cli->gpu).renderer);
    if (with_published)
        printf("\n%s\n", published_note);
    printf("\n%-" NAME_WIDTH "s %-16s %9s %9s %9s %9s %9s%s\n", "work", "image", "ours",
           "+transfer", "copy", "plain", "+transfer", with_published ? "  ShaderCL" : "");
    bench->table = with_published ? PUBLISHED_TABLE : OWN_TABLE;
}

static void print_row(bench *bench, const cli_bench_job *job, const cli_bench_row *row,
                      double published_ms) {
    if (bench->table != (published_ms ? PUBLISHED_TABLE : OWN_TABLE))
        print_head(bench, published_ms);
    char image[32];
    snprintf(image, sizeof image, "%dx%d %s", job->width, job->height,
             job->colour ? "colour" : "grey");
    printf("%-" NAME_WIDTH "." NAME_WIDTH "s %-16s", job->work, image);
    const double figures[] = {row->ours.on_gpu,  row->ours.with_transfer,  row->copy,
                              row->plain.on_gpu, row->plain.with_transfer, published_ms};
    for (int i = 0; i < TXE_COUNT(figures) - !published_ms; i++)
        print_figure(figures[i]);
    putchar('\n');
    fflush(stdout);
}

static void add_figure(cJSON *object, const char *key, double value) {
    if (!isnan(value))
        cJSON_AddNumberToObject(object, key, round(value * 1e6) / 1e6);
}

static cli_exit emit_row(bench *bench, const cli_bench_job *job, const cli_bench_row *row,
                         double published_ms) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "work", job->work);
    cJSON_AddNumberToObject(object, "width", job->width);
    cJSON_AddNumberToObject(object, "height", job->height);
    cJSON_AddBoolToObject(object, "colour", job->colour);
    add_figure(object, "ms", row->ours.on_gpu);
    add_figure(object, "transfer_ms", row->ours.with_transfer);
    add_figure(object, "copy_ms", row->copy);
    add_figure(object, "plain_ms", row->plain.on_gpu);
    add_figure(object, "plain_transfer_ms", row->plain.with_transfer);
    add_figure(object, "plain_difference", row->difference);
    if (published_ms) {
        add_figure(object, "shadercl_ms", published_ms);
        cJSON_AddStringToObject(object, "shadercl_note", published_note);
    }
    cJSON_AddStringToObject(object, "renderer", txe_context_info(bench->cli->gpu).renderer);
    return cli_emit(bench->cli, object);
}

/* What does not suit this GPU or this size is left out of a list, and fails if it was asked for. */
static cli_exit measure(bench *bench, const cli_bench_job *job, double published_ms, bool listed) {
    cli_bench_row row;
    txe_status status = cli_bench_measure(&row, bench->cli->gpu, job);
    if (listed &&
        (status == TXE_ERR_UNSUPPORTED || status == TXE_ERR_LIMIT || status == TXE_ERR_ARGUMENT)) {
        cli_say("leaving out %s: %s", job->work, txe_message(bench->cli->gpu));
        return CLI_DONE;
    }
    CLI_TRY(cli_check(bench->cli, status));
    if (bench->json)
        return emit_row(bench, job, &row, published_ms);
    print_row(bench, job, &row, published_ms);
    return CLI_DONE;
}

static cli_exit measure_published(bench *bench) {
    for (int i = 0; i < TXE_COUNT(published); i++) {
        cli_bench_job job = {published[i].work, published[i].width, published[i].height,
                             published[i].colour, bench->usual.seconds};
        CLI_TRY(measure(bench, &job, published[i].ms, true));
    }
    return CLI_DONE;
}

static cli_exit measure_examples(bench *bench, const txe_op_info *op, bool largest_too) {
    cli_bench_job job = bench->usual;
    job.colour &= (op->formats & TXE_FORMAT_BIT(TXE_FORMAT_COLOUR)) != 0;
    for (int i = 0; i < TXE_MAX_EXAMPLES && op->examples[i]; i++) {
        bool largest = i > 0 && (i + 1 == TXE_MAX_EXAMPLES || !op->examples[i + 1]);
        job.work = op->examples[i];
        if (largest_too || !largest)
            CLI_TRY(measure(bench, &job, 0, true));
    }
    return CLI_DONE;
}

static cli_exit measure_named(bench *bench, const char *name) {
    const txe_op_info *op;
    if (strcmp(name, "shadercl") == 0)
        return measure_published(bench);
    if (txe_op_find(&op, bench->cli->gpu, name) == TXE_OK && op->examples[0])
        return measure_examples(bench, op, true);
    cli_bench_job job = bench->usual;
    job.work = name;
    return measure(bench, &job, 0, false);
}

static cli_exit run(cli *cli) {
    bench bench = {
        cli, cli_flag(cli, "json"), {nullptr, 640, 480, cli_flag(cli, "colour"), 0.05}, NO_TABLE};
    CLI_TRY(cli_size(&bench.usual.width, &bench.usual.height, cli, "size"));
    CLI_TRY(cli_number(&bench.usual.seconds, cli, "seconds", 0.001, 3600));
    CLI_TRY(cli_open_gpu(cli));
    for (int i = 0; i < cli->argument_count; i++)
        CLI_TRY(measure_named(&bench, cli->arguments[i]));
    if (cli->argument_count)
        return CLI_DONE;
    const txe_op_info *op;
    for (int i = 0; (op = txe_op_at(cli->gpu, i)); i++)
        CLI_TRY(measure_examples(&bench, op, false));
    return measure_published(&bench);
}

static const cli_option options[] = {
    {"json", nullptr, "write JSON Lines in place of a table", 0},
    {"size", "WxH", "of the image (640x480)", 0},
    {"colour", nullptr, "use a colour image", 0},
    {"seconds", "S", "to spend on each figure (0.05)", 0},
    {},
};

const cli_command cli_command_bench = {
    .name = "bench",
    .arguments = "[NAME...]",
    .summary = "Time operations or pipelines on this GPU",
    .details =
        "A NAME is an operation, whose examples are timed; any pipeline; or shadercl, for\n"
        "ShaderCL's published table. Without one, all operations and that table are timed.\n\n"
        "Each figure is the median of warm runs on the test scene. Beside it are a copy\n"
        "pass, and for Gaussian, Sobel and Life a plain shader: one pixel in each fragment\n"
        "and one fetch for each tap. A plain shader that would take far longer than\n"
        "--seconds is left out.\n\n"
        "  texeleye bench gaussian gray,gaussian,sobel,threshold --size 1280x720\n",
    .most_arguments = INT_MAX,
    .options = options,
    .run = run,
};

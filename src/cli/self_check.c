/* Runs each operation's examples on a fixed picture. An answer is a digest that allows for
 * rounding: some pixels, the mean level, and a sum over what was measured. The known ones come
 * from a build that passed the tests; scripts/record-answers writes them. */
#include "cli/self_check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "cli/self_check_problems.h"

enum {
    WIDTH = 157,
    HEIGHT = 118,
    SAMPLES = 24
};

typedef struct {
    const char *pipeline;
    int channels;
    double mean, measured;
    uint8_t samples[SAMPLES];
} answer;

static const answer known_answers[] = {
#include "cli/known_answers.inc"
    {}};

typedef struct {
    cli *cli;
    txe_image *input, *output;
    txe_readback *readback;
    int right, wrong, refused;
} checker;

static txe_status upload_picture(txe_image *image, int channels) {
    uint8_t bytes[HEIGHT][WIDTH][3];
    txe_random random = {1};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool disc = (x - 100) * (x - 100) + (y - 50) * (y - 50) < 24 * 24;
            bool box = abs(x - 35) < 20 && abs(y - 45) < 25;
            bool stripe = abs(y - 95) < 5;
            const int levels[3] = {40 + 195 * disc + 130 * box,
                                   50 + 100 * (disc || stripe) + 170 * box,
                                   box || stripe ? 200 : 20 + x / 4};
            for (int c = 0; c < 3; c++)
                bytes[y][x][c] = (uint8_t)(levels[c] + txe_random_below(&random, 20));
        }
    }
    txe_view view = txe_view_of(bytes, TXE_LAYOUT_RGB, WIDTH, HEIGHT, 0);
    return channels == 1 ? txe_upload_grey(image, &view) : txe_upload(image, &view);
}

static txe_status digest_picture(answer *got, const checker *checker) {
    txe_format format = txe_image_format(checker->output);
    txe_view view = {.layout = format == TXE_FORMAT_GREY16  ? TXE_LAYOUT_GREY16
                               : format == TXE_FORMAT_INT24 ? TXE_LAYOUT_INT32
                                                            : TXE_LAYOUT_RGB};
    TXE_TRY(txe_readback_begin(checker->readback, checker->output, &view));
    TXE_TRY(txe_readback_end(&view, checker->readback));
    const uint8_t *bytes = view.pixels;
    int row_bytes = (int)txe_view_of(nullptr, view.layout, view.width, 1, 0).stride;
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < row_bytes; x++)
            got->mean += (double)bytes[y * view.stride + x] / row_bytes / view.height;
    txe_random random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        /* The corners first, where border logic goes wrong. */
        int x = i < 4 ? i % 2 * (row_bytes - 1) : txe_random_below(&random, row_bytes);
        int y = i < 4 ? i / 2 * (view.height - 1) : txe_random_below(&random, view.height);
        got->samples[i] = bytes[y * view.stride + x];
    }
    return TXE_OK;
}

static void digest_results(answer *got, const txe_pipeline *pipeline) {
    const txe_result *result;
    for (int i = 0; (result = txe_pipeline_result(pipeline, i)); i++) {
        const double *value = result->values;
        for (int record = 0; record < result->count; record++)
            for (int field = 0; field < result->field_count; field++)
                for (int j = 1; j <= result->fields[field].length; j++)
                    got->measured += fabs(*value++) * j;
    }
}

static txe_status compute(answer *got, const checker *checker) {
    txe_pipeline *pipeline;
    TXE_TRY(upload_picture(checker->input, got->channels));
    TXE_TRY(txe_pipeline_create(&pipeline, checker->cli->gpu, got->pipeline));
    txe_status status = txe_pipeline_run(checker->output, checker->input, pipeline);
    digest_results(got, pipeline);
    txe_pipeline_destroy(pipeline);
    return status == TXE_OK ? digest_picture(got, checker) : status;
}

static bool is_known(const answer *got) {
    const answer *known = known_answers;
    while (known->pipeline &&
           (strcmp(known->pipeline, got->pipeline) != 0 || known->channels != got->channels))
        known++;
    /* A level's difference before a threshold may flip a pixel. */
    int outliers = 0;
    for (int i = 0; i < SAMPLES; i++)
        outliers += abs(got->samples[i] - known->samples[i]) > 2;
    return known->pipeline && outliers <= 1 && fabs(got->mean - known->mean) <= 0.5 &&
           fabs(got->measured - known->measured) <= 0.01 * known->measured;
}

static cli_exit report(checker *checker, cJSON *line, txe_status status, bool right) {
    bool refused = status == TXE_ERR_UNSUPPORTED || status == TXE_ERR_LIMIT;
    right = right && status == TXE_OK;
    ++*(right ? &checker->right : refused ? &checker->refused : &checker->wrong);
    cJSON_AddStringToObject(line, "result", right ? "right" : refused ? "refused" : "wrong");
    if (status != TXE_OK)
        cJSON_AddStringToObject(line, "message", txe_message(checker->cli->gpu));
    return cli_emit(checker->cli, line);
}

static cli_exit check_example(checker *checker, const char *pipeline, int channels) {
    answer got = {.pipeline = pipeline, .channels = channels};
    txe_status status = compute(&got, checker);
    bool right = is_known(&got);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "check", pipeline);
    cJSON_AddNumberToObject(line, "channels", channels);
    if (status == TXE_OK && !right) {
        char text[256] = "";
        txe_append(text, sizeof text, "%.2f, %.6g, {", got.mean, got.measured);
        for (int i = 0; i < SAMPLES; i++)
            txe_append(text, sizeof text, i < SAMPLES - 1 ? "%d," : "%d}", got.samples[i]);
        cJSON_AddStringToObject(line, "got", text);
    }
    return report(checker, line, status, right);
}

static cli_exit check_problem(checker *checker, const cli_problem *problem) {
    cli_scratch scratch = {checker->cli->gpu, {checker->input, checker->output}};
    bool right = false;
    txe_status status = problem->solve(&right, &scratch);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "check", problem->name);
    return report(checker, line, status, right);
}

static cli_exit describe_gpu(cli *cli) {
    txe_gpu_info info = txe_context_info(cli->gpu);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "texeleye", TXE_VERSION);
    cJSON_AddStringToObject(line, "renderer", info.renderer);
    cJSON_AddStringToObject(line, "version", info.version);
    cJSON_AddNumberToObject(line, "features", info.features);
    cJSON_AddNumberToObject(line, "max_texture_size", info.max_texture_size);
    return cli_emit(cli, line);
}

static cli_exit check_all(checker *checker) {
    cli *cli = checker->cli;
    CLI_TRY(cli_check(cli, txe_readback_create(&checker->readback, cli->gpu)));
    CLI_TRY(describe_gpu(cli));
    const txe_op_info *op;
    for (int i = 0; (op = txe_op_at(cli->gpu, i)); i++) {
        for (int j = 0; j < 2 && op->examples[j]; j++)
            CLI_TRY(check_example(checker, op->examples[j], 1));
        if (op->examples[0] && (op->formats & TXE_FORMAT_BIT(TXE_FORMAT_COLOUR)))
            CLI_TRY(check_example(checker, op->examples[0], 3));
    }
    for (const cli_problem *problem = cli_problems; problem->name; problem++)
        CLI_TRY(check_problem(checker, problem));
    cli_say("%d right, %d wrong, %d refused by this GPU", checker->right, checker->wrong,
            checker->refused);
    return checker->wrong ? CLI_FAILED : CLI_DONE;
}

cli_exit cli_self_check(cli *cli) {
    CLI_TRY(cli_open_gpu(cli));
    checker checker = {
        .cli = cli, .input = txe_image_create(cli->gpu), .output = txe_image_create(cli->gpu)};
    cli_exit status = check_all(&checker);
    txe_readback_destroy(checker.readback);
    txe_image_destroy(checker.input);
    txe_image_destroy(checker.output);
    return status;
}

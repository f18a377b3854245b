/* texeleye sense */
#include "cli/sense.h"

#include <limits.h>

cJSON *cli_describe_measurements(const txe_measurements *measurements) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "width", measurements->width);
    cJSON_AddNumberToObject(line, "height", measurements->height);
    cJSON_AddNumberToObject(line, "channels", measurements->channels);
    cJSON_AddNumberToObject(line, "seed", measurements->seed);
    cJSON_AddNumberToObject(line, "measurements", (double)measurements->count);
    return line;
}

static cli_exit sense(cli *cli, txe_measurements *taken, txe_image *image, double rate, int seed) {
    CLI_TRY(cli_check(cli, txe_image_load(image, cli->arguments[0])));
    CLI_TRY(cli_check(cli, txe_sense(taken, image, rate, seed)));
    if (taken->count == 0)
        cli_say("at a rate of %g, a %dx%d image has no measurements", rate, taken->width,
                taken->height);
    CLI_TRY(cli_check(cli, txe_measurements_save(cli_text(cli, "output"), cli->gpu, taken)));
    return cli_emit(cli, cli_describe_measurements(taken));
}

static cli_exit run(cli *cli) {
    double rate = 0;
    int seed = 0;
    CLI_TRY(cli_number(&rate, cli, "rate", TXE_LEAST_RATE, 1));
    CLI_TRY(cli_int(&seed, cli, "seed", 0, INT_MAX));
    if (!cli_flag(cli, "rate") || !cli_flag(cli, "output"))
        return cli_usage(cli, "sense needs --rate R and -o FILE");
    CLI_TRY(cli_open_gpu(cli));
    txe_measurements taken = {};
    txe_image *image = txe_image_create(cli->gpu);
    cli_exit result = sense(cli, &taken, image, rate, seed);
    txe_image_destroy(image);
    txe_measurements_free(&taken);
    return result;
}

static const cli_option options[] = {
    {"rate", "R", "measurements for each pixel and channel, from 0.001 to 1", 0},
    {"seed", "N", "picks the measurements (0)", 0},
    {"output", "FILE", "the measurement file, or -", 'o'},
    {},
};

const cli_command cli_command_sense = {
    .name = "sense",
    .arguments = "IMAGE",
    .summary = "Take random measurements of an image, for recover",
    .details = "Each measurement is a signed sum of pixels from all over the image. A seed gives\n"
               "the same file on every GPU.\n\n"
               "  texeleye sense photo.png --rate 0.25 -o photo.txs\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = options,
    .run = run,
};

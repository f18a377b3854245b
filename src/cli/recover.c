/* texeleye recover */
#include "cli/output.h"
#include "cli/sense.h"

static cli_exit show(cli_output *output, txe_image *image, const txe_measurements *measurements,
                     const txe_recover_opts *opts) {
    CLI_TRY(cli_check(output->cli, txe_recover(image, measurements, opts)));
    CLI_TRY(cli_check(output->cli, txe_finish(output->cli->gpu)));
    if (cli_interrupted())
        return cli_fail("interrupted");
    CLI_TRY(cli_output_write(output, image));
    cli_output_linger(output);
    return CLI_DONE;
}

static cli_exit recover(cli *cli, txe_image *image, txe_measurements *measurements,
                        const txe_recover_opts *opts) {
    CLI_TRY(cli_check(cli, txe_measurements_load(measurements, cli->gpu, cli->arguments[0])));
    cli_output output;
    CLI_TRY(cli_output_open(&output, cli, nullptr));
    CLI_TRY(cli_output_close(&output, show(&output, image, measurements, opts)));
    return cli_emit(cli, cli_describe_measurements(measurements));
}

static cli_exit run(cli *cli) {
    txe_recover_opts opts = txe_recover_defaults();
    CLI_TRY(cli_int(&opts.iterations, cli, "iterations", 1, TXE_RECOVER_MAX_ITERATIONS));
    CLI_TRY(cli_int(&opts.refinements, cli, "refinements", 0, TXE_RECOVER_MAX_ITERATIONS));
    if (!cli_flag(cli, "output"))
        return cli_usage(cli, "recover needs -o IMAGE");
    CLI_TRY(cli_open_gpu(cli));
    txe_measurements measurements = {};
    txe_image *image = txe_image_create(cli->gpu);
    cli_exit result = recover(cli, image, &measurements, &opts);
    txe_image_destroy(image);
    txe_measurements_free(&measurements);
    return result;
}

static const cli_option options[] = {
    {"iterations", "N", "of total variation; the default follows the rate", 0},
    {"refinements", "N", "further iterations with the denoiser; 5 gain about 1.5 dB (0)", 0},
    {"output", "IMAGE", "a picture, - or kms:", 'o'},
    {},
};

const cli_command cli_command_recover = {
    .name = "recover",
    .arguments = "FILE",
    .summary = "Rebuild an image from the measurements that sense took",
    .details = "FILE may be -, for standard input.\n\n"
               "  texeleye recover photo.txs --refinements 5 -o photo.png\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = options,
    .run = run,
};

#include <limits.h>
#include <string.h>

#include <texeleye/io.h>

#include "cli/cli.h"

static void warn(void *, const char *message) {
    cli_say("warning: %s", message);
}

static cli_exit read_disabled(unsigned *disabled, const cli *cli) {
    const char *name;
    for (int i = 0; (name = cli_nth_text(cli, "disable", i)); i++) {
        unsigned feature = 1;
        while (feature < TXE_FEATURE_ALL && strcmp(txe_feature_name(feature), name) != 0)
            feature <<= 1;
        if (feature > TXE_FEATURE_ALL)
            return cli_usage(cli, "there is no feature '%s'; 'texeleye info' lists them", name);
        *disabled |= feature;
    }
    return CLI_DONE;
}

cli_exit cli_open_gpu_quietly(cli *cli) {
    txe_context_opts opts = txe_context_defaults();
    opts.device = cli_text(cli, "device");
    opts.warn = warn;
    CLI_TRY(read_disabled(&opts.disable, cli));
    CLI_TRY(cli_int(&opts.max_texture_size, cli, "max-texture-size", 64, INT_MAX));
    CLI_TRY(cli_check(cli, txe_context_create(&cli->gpu, &opts)));
    return cli_check(cli, txe_io_register(cli->gpu));
}

cli_exit cli_open_gpu(cli *cli) {
    CLI_TRY(cli_open_gpu_quietly(cli));
    txe_gpu_info info = txe_context_info(cli->gpu);
    if (info.software_reason)
        cli_say("rendering in software with %s: %s", info.renderer, info.software_reason);
    return CLI_DONE;
}

static void explain_pass(void *user, const txe_pass_info *pass) {
    int *count = user;
    fprintf(stderr, "pass %-3d %-32s %5dx%-5d texels, reads %zu KiB, writes %zu KiB\n", ++*count,
            pass->name, pass->columns, pass->rows, pass->bytes_read >> 10,
            pass->bytes_written >> 10);
}

static void explain_choice(void *, const char *text) {
    fprintf(stderr, "choice   %s\n", text);
}

void cli_explain_begin(cli *cli) {
    txe_context_trace(cli->gpu,
                      &(txe_tracer){explain_pass, explain_choice, &cli->explained_passes});
    cli->explained_passes = 0;
}

void cli_explain_end(cli *cli) {
    txe_context_trace(cli->gpu, nullptr);
    txe_counters counters = txe_context_counters(cli->gpu);
    fprintf(stderr, "%d passes, %.2f MiB of texture memory, %d programs\n", cli->explained_passes,
            (double)counters.peak_texture_bytes / (1 << 20), (int)counters.programs_compiled);
}

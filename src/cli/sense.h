/* What sense and recover share. */
#ifndef TXE_CLI_SENSE_H
#define TXE_CLI_SENSE_H

#include "cli/cli.h"

/* The JSON result of both. */
cJSON *cli_describe_measurements(const txe_measurements *measurements);

#endif

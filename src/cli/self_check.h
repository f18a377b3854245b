/* `texeleye check` with no file: every operation against its known answer. */
#ifndef TXE_CLI_SELF_CHECK_H
#define TXE_CLI_SELF_CHECK_H

#include "cli/cli.h"

cli_exit cli_self_check(cli *cli);

#endif

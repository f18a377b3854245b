/* texeleye check: whether a kernel is portable, or with no file whether the GPU computes rightly.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/self_check.h"
#include "kernel/log.h"

/* What Appendix A of GLSL ES 1.00 lets a GPU leave out, in the form that glslang reads. */
static const char limits[] =
    "MaxDrawBuffers 1\nMaxTextureImageUnits 8\nMaxCombinedTextureImageUnits 8\n"
    "MaxDualSourceDrawBuffersEXT 1\n"
    "nonInductiveForLoops 0\nwhileLoops 0\ndoWhileLoops 0\ngeneralUniformIndexing 0\n"
    "generalAttributeMatrixVectorIndexing 0\ngeneralVaryingIndexing 0\ngeneralSamplerIndexing 0\n"
    "generalVariableIndexing 0\ngeneralConstantMatrixVectorIndexing 0\n";

enum {
    LIMITS,
    KERNEL,
    LOG,
    FILE_COUNT
};

static const char *const file_names[FILE_COUNT] = {"limits.conf", "kernel.frag", "log"};

typedef struct {
    char paths[FILE_COUNT][PATH_MAX + 16];
    bool accepted;
    char log[1 << 16];
} validation;

static cli_exit write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    bool written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && written)
        return CLI_DONE;
    return cli_fail("cannot write %s: %s", path, strerror(errno));
}

static cli_exit run_validator(validation *job) {
    char *arguments[] = {"glslangValidator", job->paths[LIMITS], job->paths[KERNEL], nullptr};
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int failure = posix_spawn_file_actions_init(&actions), status;
    if (failure)
        return cli_fail("out of memory");
    failure = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, job->paths[LOG],
                                               O_WRONLY | O_CREAT, 0600);
    if (!failure)
        failure = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        return cli_fail("cannot run glslangValidator: %s; Debian has it in glslang-tools",
                        strerror(failure));
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status))
        return cli_fail("glslangValidator crashed");
    job->accepted = WEXITSTATUS(status) == 0;
    return CLI_DONE;
}

static cli_exit validate_through_files(validation *job, const char *glsl) {
    CLI_TRY(write_file(job->paths[LIMITS], limits));
    CLI_TRY(write_file(job->paths[KERNEL], glsl));
    CLI_TRY(run_validator(job));
    FILE *log = fopen(job->paths[LOG], "re");
    if (!log)
        return cli_fail("cannot read %s: %s", job->paths[LOG], strerror(errno));
    job->log[fread(job->log, 1, sizeof job->log - 1, log)] = '\0';
    fclose(log);
    return CLI_DONE;
}

static cli_exit validate(validation *job, const char *glsl) {
    const char *temporary = getenv("TMPDIR");
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/texeleye-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder))
        return cli_fail("cannot make the folder %s: %s", folder, strerror(errno));
    for (int i = 0; i < FILE_COUNT; i++)
        snprintf(job->paths[i], sizeof job->paths[i], "%s/%s", folder, file_names[i]);
    cli_exit result = validate_through_files(job, glsl);
    for (int i = 0; i < FILE_COUNT; i++)
        unlink(job->paths[i]);
    rmdir(folder);
    return result;
}

static cli_exit report(cli *cli, const txe_source *source, bool portable) {
    cJSON *verdict = cJSON_CreateObject();
    cJSON_AddStringToObject(verdict, "file", cli->arguments[0]);
    cJSON_AddStringToObject(verdict, "stage",
                            source->dialect == TXE_DIALECT_SHADERCL ? "shadercl" : "shader");
    cJSON_AddBoolToObject(verdict, "portable", portable);
    CLI_TRY(cli_emit(cli, verdict));
    return portable ? CLI_DONE : CLI_FAILED;
}

/* Only a ShaderCL kernel has reason to declare either. */
static bool is_shadercl(const txe_tokens *tokens) {
    return txe_tokens_have(tokens, "varying") || txe_tokens_have(tokens, "txtr");
}

static cli_exit check_kernel(cli *cli, txe_source *source) {
    txe_error error;
    if (txe_tokenize_file(&source->tokens, cli->arguments[0], &error) != TXE_OK)
        return cli_fail("%s", error.message);
    source->dialect = is_shadercl(&source->tokens) ? TXE_DIALECT_SHADERCL : TXE_DIALECT_TEXELEYE;
    validation job = {};
    if (txe_source_prepare(source, &error) == TXE_OK &&
        txe_source_write(source, false, &error) == TXE_OK) {
        CLI_TRY(validate(&job, source->glsl));
        const char *errors = strstr(job.log, "ERROR: ");
        txe_explain_log(&error, errors ? errors : job.log, source);
    }
    if (!job.accepted)
        cli_say("not portable ES 2.0:\n%s", error.message);
    return report(cli, source, job.accepted);
}

static cli_exit run(cli *cli) {
    if (cli->argument_count == 0)
        return cli_self_check(cli);
    txe_source source = {};
    cli_exit result = check_kernel(cli, &source);
    txe_source_free(&source);
    return result;
}

const cli_command cli_command_check = {
    .name = "check",
    .arguments = "[FILE]",
    .summary = "Test this GPU against known answers, or a kernel for portability",
    .details = "Without FILE, runs every operation and compares its result with the known one.\n\n"
               "With FILE, says whether that kernel keeps to what every OpenGL ES 2.0 GPU must\n"
               "run, including the limits on loops and indexing. That needs glslangValidator,\n"
               "and no GPU.\n",
    .most_arguments = 1,
    .run = run,
};

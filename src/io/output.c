#include "io/output.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum {
    PIPE_BYTES = 1 << 20, /* The most that Linux grants a user. */
    MAX_LINKS = 40,
    MAX_TEMPORARIES = 1000,
    MAX_STEM = 200 /* Leaves room for the temporary's suffix within NAME_MAX. */
};

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static bool fail_with(int number) {
    errno = number;
    return false;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX]) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(path, link, sizeof link);
        if (length < 0)
            return true;
        int kept = link[0] == '/' ? 0 : folder_length(path);
        if (kept + length >= PATH_MAX)
            return fail_with(ENAMETOOLONG);
        memcpy(path + kept, link, length);
        path[kept + length] = '\0';
    }
    return fail_with(ELOOP);
}

/* mkstemp() would ignore the umask, and hide from a user what a killed run left behind. */
static int create_temporary(txe_output *output) {
    int stem = folder_length(output->target) + MAX_STEM;
    for (int i = 0; i < MAX_TEMPORARIES; i++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%.*s.%d.part", stem, output->target, i) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (fd >= 0) {
            memcpy(output->temporary, path, sizeof path);
            return fd;
        }
        if (errno != EEXIST)
            break;
    }
    return -1;
}

static int open_descriptor(txe_output *output, const char *path) {
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat old;
    output->replaces = stat(path, &old) == 0;
    if (!output->replaces && (errno != ENOENT || !*path))
        return -1;
    if (output->replaces && !S_ISREG(old.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    if ((output->replaces && access(path, W_OK) != 0) || !follow_links(output->target))
        return -1;
    int fd = create_temporary(output);
    if (fd >= 0 && output->replaces)
        fchmod(fd, old.st_mode & 0777);
    return fd;
}

static txe_status cannot_write(const txe_output *output, txe_error *error) {
    if (errno == EPIPE)
        return txe_error_set(error, TXE_ERR_DISCONNECTED,
                             "cannot write %s: the program that reads the pipe has closed it",
                             output->name);
    return txe_error_errno(error, "cannot write %s", output->name);
}

txe_status txe_output_open(txe_output *output, const char *path, txe_error *error) {
    *output = (txe_output){};
    if (!path)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "the output's path is NULL");
    txe_append(output->name, PATH_MAX, "%s", strcmp(path, "-") == 0 ? "standard output" : path);
    txe_append(output->target, PATH_MAX, "%s", path);
    int fd = open_descriptor(output, path);
    if (fd >= 0 && (output->file = fdopen(fd, "wb")))
        return TXE_OK;
    txe_status status = cannot_write(output, error);
    if (fd >= 0)
        close(fd);
    if (*output->temporary)
        unlink(output->temporary);
    return status;
}

txe_status txe_output_flush(txe_output *output, txe_error *error) {
    if (fflush(output->file) != 0 || ferror(output->file))
        return cannot_write(output, error);
    return TXE_OK;
}

txe_status txe_output_close(txe_output *output, txe_status status, txe_error *error) {
    if (!output->file)
        return status;
    bool moves = *output->temporary;
    if (status == TXE_OK)
        status = txe_output_flush(output, error);
    /* Robots lose power: the old file goes only once the new one is on the disk. */
    if (status == TXE_OK && moves && output->replaces && fdatasync(fileno(output->file)) != 0 &&
        errno != EINVAL)
        status = cannot_write(output, error);
    if (fclose(output->file) != 0 && status == TXE_OK)
        status = cannot_write(output, error);
    output->file = nullptr;
    if (status == TXE_OK && moves && rename(output->temporary, output->target) != 0)
        status = cannot_write(output, error);
    if (status != TXE_OK && moves)
        unlink(output->temporary);
    return status;
}

void txe_widen_pipe(int fd) {
    fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES);
}

bool txe_has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    char lower[16] = "";
    for (size_t i = 0; dot && dot[i + 1] && i < sizeof lower - 1; i++)
        lower[i] = (char)tolower((unsigned char)dot[i + 1]);
    return *lower && !strchr(lower, ' ') && txe_has_word(extensions, lower);
}

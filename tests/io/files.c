#include "tests/io/files.h"

#include <sys/stat.h>

void file_write(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    CHECK(file);
    size_t written = fwrite(bytes, 1, size, file);
    CHECK(fclose(file) == 0 && written == size);
}

char *file_read(const char *path, size_t *size) {
    struct stat about;
    CHECK_THAT(stat(path, &about) == 0, "%s is not there", path);
    char *bytes = test_alloc(about.st_size + 1);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t count = fread(bytes, 1, about.st_size, file);
    fclose(file);
    if (size)
        *size = count;
    return bytes;
}

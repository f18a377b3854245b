#include "platform/dmabuf.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/dma-buf.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/kms.h"

txe_status txe_dmabuf_open(txe_dmabuf_map *map, int fd, txe_error *error) {
    *map = (txe_dmabuf_map){};
    off_t size = lseek(fd, 0, SEEK_END);
    if (size <= 0)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "descriptor %d is not a dma-buf", fd);
    map->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (map->fd < 0)
        return txe_error_errno(error, "cannot keep a dma-buf");
    map->size = (size_t)size;
    void *bytes = mmap(nullptr, map->size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    map->writable = bytes != MAP_FAILED;
    if (!map->writable)
        bytes = mmap(nullptr, map->size, PROT_READ, MAP_SHARED, fd, 0);
    map->bytes = bytes == MAP_FAILED ? nullptr : bytes;
    return TXE_OK;
}

void txe_dmabuf_close(txe_dmabuf_map *map) {
    if (map->bytes)
        munmap(map->bytes, map->size);
    if (map->size)
        close(map->fd);
    *map = (txe_dmabuf_map){};
}

static void synchronize(const txe_dmabuf_map *map, uint64_t when) {
    struct dma_buf_sync sync = {when | (map->writable ? DMA_BUF_SYNC_RW : DMA_BUF_SYNC_READ)};
    if (map->bytes)
        TEMP_FAILURE_RETRY(ioctl(map->fd, DMA_BUF_IOCTL_SYNC, &sync));
}

void txe_dmabuf_begin(const txe_dmabuf_map *map) {
    synchronize(map, DMA_BUF_SYNC_START);
}

void txe_dmabuf_end(const txe_dmabuf_map *map) {
    synchronize(map, DMA_BUF_SYNC_END);
}

txe_status txe_dmabuf_allocate([[maybe_unused]] int *fd, [[maybe_unused]] size_t size,
                               txe_error *error) {
#if TXE_WITH_KMS
    return txe_kms_allocate(fd, size, error);
#else
    return txe_error_set(error, TXE_ERR_UNSUPPORTED,
                         "this build has no KMS, which allocates shared buffers");
#endif
}

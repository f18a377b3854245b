/* dma-bufs as the CPU sees them. */
#ifndef TXE_PLATFORM_DMABUF_H
#define TXE_PLATFORM_DMABUF_H

#include "base/error.h"

typedef struct {
    int fd;         /* Our own duplicate. */
    uint8_t *bytes; /* Null if the exporter allows no mapping. */
    size_t size;    /* 0 while closed. */
    bool writable;
} txe_dmabuf_map;

txe_status txe_dmabuf_open(txe_dmabuf_map *map, int fd, txe_error *error);
void txe_dmabuf_close(txe_dmabuf_map *map);

/* The CPU's reads and writes go between these two, which keep the caches right. */
void txe_dmabuf_begin(const txe_dmabuf_map *map);
void txe_dmabuf_end(const txe_dmabuf_map *map);

/* Memory that cameras, GPUs and screens can all reach. */
txe_status txe_dmabuf_allocate(int *fd, size_t size, txe_error *error);

#endif

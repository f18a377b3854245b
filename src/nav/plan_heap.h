/* A binary heap of cells, with the highest key on top. The caller provides the room. */
#ifndef TXE_NAV_PLAN_HEAP_H
#define TXE_NAV_PLAN_HEAP_H

#include <stdint.h>

typedef struct {
    int key, cell;
} txe_heap_item;

static inline void txe_heap_push(txe_heap_item *heap, int *count, txe_heap_item item) {
    int at = (*count)++;
    for (; at > 0 && heap[(at - 1) / 2].key < item.key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

static inline txe_heap_item txe_heap_pop(txe_heap_item *heap, int *count) {
    txe_heap_item top = heap[0], last = heap[--*count];
    int at = 0;
    for (int child = 1; child < *count; child = 2 * at + 1) {
        child += heap[child + 1].key > heap[child].key;
        if (heap[child].key <= last.key)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return top;
}

#endif

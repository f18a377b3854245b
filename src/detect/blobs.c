/* The GPU packs the mask to bits. Joining regions is serial work, which the CPU does on whole runs
 * of pixels, with only two rows of them at hand. */
#include "detect/detector.h"
#include "detect/sparse.h"

typedef struct {
    int start, end; /* `end` is one past the last pixel. */
    int region;
} pixel_run;

typedef struct {
    int parent; /* Itself, until it joins an earlier region. */
    int area;
    int left, top, right, bottom; /* The last two are one past the region. */
    int64_t twice_sum_x, sum_y;
} region;

typedef struct {
    region *regions;
    int count;
} labelling;

static int list_runs(pixel_run *runs, const txe_bits *bits, int y) {
    const uint64_t *row = txe_bits_row(bits, y);
    int changes = 0;
    uint64_t carry = 0;
    for (int i = 0; i < bits->stride; i++) {
        for (uint64_t word = row[i] ^ (row[i] << 1 | carry); word; word &= word - 1, changes++) {
            pixel_run *run = &runs[changes / 2];
            *(changes % 2 ? &run->end : &run->start) = 64 * i + __builtin_ctzll(word);
        }
        carry = row[i] >> 63;
    }
    return changes / 2;
}

static int root_of(region *regions, int index) {
    while (regions[index].parent != index)
        index = regions[index].parent = regions[regions[index].parent].parent;
    return index;
}

static void absorb(region *whole, const region *part) {
    whole->area += part->area;
    whole->left = txe_min(whole->left, part->left);
    whole->right = txe_max(whole->right, part->right);
    whole->bottom = txe_max(whole->bottom, part->bottom);
    whole->twice_sum_x += part->twice_sum_x;
    whole->sum_y += part->sum_y;
}

/* The earlier root survives, so its top is the top of both. */
static int join(region *regions, int a, int b) {
    int first = txe_min(a, b), second = txe_max(a, b);
    if (first != second) {
        absorb(&regions[first], &regions[second]);
        regions[second].parent = first;
    }
    return first;
}

static void label_row(labelling *l, pixel_run *runs, int count, int y, const pixel_run *above,
                      const pixel_run *above_end) {
    for (pixel_run *run = runs; run < runs + count; run++) {
        while (above < above_end && above->end < run->start)
            above++;
        int root = -1;
        for (const pixel_run *other = above; other < above_end && other->start <= run->end;
             other++) {
            int other_root = root_of(l->regions, other->region);
            root = root < 0 ? other_root : join(l->regions, root, other_root);
        }
        int area = run->end - run->start;
        region part = {l->count,
                       area,
                       run->start,
                       y,
                       run->end,
                       y + 1,
                       (int64_t)area * (run->start + run->end - 1),
                       (int64_t)area * y};
        if (root < 0)
            l->regions[root = l->count++] = part;
        else
            absorb(&l->regions[root], &part);
        run->region = root;
    }
}

static txe_status label(labelling *l, txe_context *ctx, const txe_bits *bits) {
    int most_runs = bits->width / 2 + 1;
    pixel_run *rows = txe_scratch(ctx, TXE_SCRATCH_MORE, sizeof *rows * 2 * most_runs);
    if (!rows)
        return TXE_ERR_MEMORY;
    for (int y = 0, room = -1, count_above = 0; y < bits->height; y++) {
        pixel_run *runs = y % 2 ? rows + most_runs : rows, *above = y % 2 ? rows : rows + most_runs;
        int count = list_runs(runs, bits, y);
        if (l->count + count > room) {
            room = l->count + l->count / 2 + most_runs;
            l->regions = txe_scratch(ctx, TXE_SCRATCH_WORK, room * sizeof *l->regions);
            if (!l->regions)
                return TXE_ERR_MEMORY;
        }
        label_row(l, runs, count, y, above, above + count_above);
        count_above = count;
    }
    return TXE_OK;
}

static txe_status find(txe_found *found, const txe_image *mask, const void *any_opts) {
    const txe_find_blobs_opts *opts = any_opts;
    txe_bits bits;
    labelling l = {};
    TXE_TRY(txe_read_bits(&bits, mask));
    TXE_TRY(label(&l, mask->ctx, &bits));
    if (l.count == 0)
        return TXE_OK;

    /* A spot's x is the index of its region. */
    txe_spots areas = {txe_scratch(mask->ctx, TXE_SCRATCH_SPOTS, l.count * sizeof(txe_spot)), 0};
    if (!areas.items)
        return TXE_ERR_MEMORY;
    for (int i = 0; i < l.count; i++)
        if (l.regions[i].parent == i && l.regions[i].area >= opts->min_area)
            areas.items[areas.count++] = (txe_spot){.x = i, .value = l.regions[i].area};
    TXE_TRY(txe_sort_spots(&areas, mask->ctx, areas));

    TXE_TRY(txe_found_resize(found, mask->ctx, areas.count, opts->max, sizeof(txe_blob)));
    txe_blob *blobs = found->items.data;
    for (int i = 0; i < found->count; i++) {
        const region *r = &l.regions[areas.items[i].x];
        blobs[i] = (txe_blob){.x = (double)r->twice_sum_x / 2 / r->area,
                              .y = (double)r->sum_y / r->area,
                              .area = r->area,
                              .left = r->left,
                              .top = r->top,
                              .width = r->right - r->left,
                              .height = r->bottom - r->top};
    }
    return TXE_OK;
}

static const txe_field fields[] = {{"x", 1}, {"y", 1}, {"area", 1}, {"box", 4}};

static double *describe(double *values, const void *items, int index) {
    const txe_blob *blob = (const txe_blob *)items + index;
    *values++ = blob->x;
    *values++ = blob->y;
    *values++ = blob->area;
    *values++ = blob->left;
    *values++ = blob->top;
    *values++ = blob->width;
    *values++ = blob->height;
    return values;
}

TXE_DEFINE_DETECTOR(blob, find_blobs)

static const txe_option options[] = {
    TXE_OPTION(INT, txe_find_blobs_opts, min_area, .help = "the fewest pixels in a blob",
               .initial = 1, .min = 0, .max = TXE_MAX_PIXELS),
    TXE_MAX_OPTION(txe_find_blobs_opts, 1000),
};

const txe_op txe_op_blobs = {
    .info = {"blobs", "Measure the 8-connected regions of a mask", TXE_OPTIONS(options),
             .formats = TXE_TAKES_GREY, .examples = {"threshold,blobs:min_area=20"}},
    .opts_size = sizeof(txe_find_blobs_opts),
    TXE_DETECTOR_STAGE,
};

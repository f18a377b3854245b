/* `texeleye stereo --probe`: one pixel's costs and messages, as JSON and as a plot. */
#include <math.h>

#include "cli/stereo.h"
#include "io/output.h"

enum {
    MARGIN = 50,
    PLOT_WIDTH = 640,
    PLOT_HEIGHT = 320,
    LEGEND_WIDTH = 90,
    MOST_TICKS = 16
};

static const char *const side_names[] = {"up", "down", "left", "right"};

cli_exit stereo_check_probe(stereo_job *job) {
    const cli *cli = job->cli;
    const char *plot = cli_text(cli, "plot");
    if (!cli_text(cli, "probe") && (plot || cli_text(cli, "level") || cli_text(cli, "iteration")))
        return cli_usage(cli, "--plot, --level and --iteration need --probe X,Y");
    if (plot && !txe_has_extension(plot, "svg"))
        return cli_usage(cli, "--plot writes SVG, so its name must end in .svg");
    double at[2] = {};
    CLI_TRY(cli_numbers(at, 2, cli, "probe"));
    for (int i = 0; i < 2; i++)
        if (!(at[i] >= 0 && at[i] < TXE_MAX_SIDE && at[i] == floor(at[i])))
            return cli_usage(cli, "--probe takes a pixel's column and row, such as 120,80");
    job->point = (txe_stereo_point){(int)at[0], (int)at[1], .iteration = TXE_LAST_ITERATION};
    CLI_TRY(cli_int(&job->point.level, cli, "level", 0, job->opts.levels - 1));
    return cli_int(&job->point.iteration, cli, "iteration", 0,
                   job->point.level ? job->opts.coarse_iterations : job->opts.iterations);
}

static bool add_list(cJSON *object, const char *name, const int *values, int count) {
    cJSON *list = cJSON_CreateIntArray(values, count);
    bool added = cJSON_AddItemToObject(object, name, list);
    if (!added)
        cJSON_Delete(list);
    return added;
}

cli_exit stereo_add_probe(cJSON *line, stereo_job *job) {
    txe_stereo_beliefs *found = &job->beliefs;
    CLI_TRY(cli_check(job->cli,
                      txe_stereo_probe(found, job->pair[0], job->pair[1], job->point, &job->opts)));
    bool added = cJSON_AddNumberToObject(line, "x", job->point.x) &&
                 cJSON_AddNumberToObject(line, "y", job->point.y) &&
                 cJSON_AddNumberToObject(line, "level", job->point.level) &&
                 cJSON_AddNumberToObject(line, "iteration", found->iteration) &&
                 cJSON_AddNumberToObject(line, "first_disparity", found->first_disparity) &&
                 cJSON_AddNumberToObject(line, "disparity_step", found->disparity_step) &&
                 add_list(line, "data", found->data, found->count) &&
                 add_list(line, "belief", found->belief, found->count);
    cJSON *sent = cJSON_AddObjectToObject(line, "sent");
    for (int side = 0; side < TXE_SIDE_COUNT; side++)
        added = added && add_list(line, side_names[side], found->received[side], found->count) &&
                add_list(sent, side_names[side], found->sent[side], found->count);
    return added ? CLI_DONE : cli_fail("out of memory");
}

typedef struct {
    FILE *file;
    const txe_stereo_beliefs *found;
    int top; /* The value at the top of the plot. */
    int curves;
} plot;

static int plot_x(const plot *p, int index) {
    return MARGIN + index * PLOT_WIDTH / txe_max(p->found->count - 1, 1);
}

static int plot_y(const plot *p, int value) {
    return MARGIN + PLOT_HEIGHT - value * PLOT_HEIGHT / p->top;
}

static void draw_axes(const plot *p) {
    for (int value = 0; value <= p->top; value += p->top / 4)
        fprintf(p->file,
                "<path d='M%d %dh%d' stroke='#ddd'/>"
                "<text x='%d' y='%d' text-anchor='end'>%d</text>\n",
                MARGIN, plot_y(p, value), PLOT_WIDTH, MARGIN - 8, plot_y(p, value) + 4, value);
    for (int i = 0; i < p->found->count; i += txe_divide_up(p->found->count, MOST_TICKS))
        fprintf(p->file, "<text x='%d' y='%d' text-anchor='middle'>%d</text>\n", plot_x(p, i),
                plot_y(p, 0) + 20, p->found->first_disparity + i * p->found->disparity_step);
}

static void draw_curve(plot *p, const char *name, const char *colour, const int *values) {
    fprintf(p->file, "<polyline fill='none' stroke-width='2' stroke='%s' points='", colour);
    for (int i = 0; i < p->found->count; i++)
        fprintf(p->file, "%d,%d ", plot_x(p, i), plot_y(p, values[i]));
    fprintf(p->file, "'/>\n<text x='%d' y='%d' fill='%s'>%s</text>\n", MARGIN + PLOT_WIDTH + 20,
            MARGIN + 20 * ++p->curves, colour, name);
}

void stereo_plot(FILE *file, const stereo_job *job) {
    static const char *const colours[] = {"#0072b2", "#56b4e9", "#d55e00", "#e69f00"};
    const txe_stereo_beliefs *found = &job->beliefs;
    plot p = {file, found, .top = 4};
    for (int i = 0; i < found->count; i++)
        p.top = txe_max(p.top, 20 * txe_divide_up(found->belief[i], 20));

    fprintf(
        file,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
        "font-family='sans-serif' font-size='13'>\n"
        "<rect width='100%%' height='100%%' fill='white'/>\n"
        "<text x='%d' y='%d'>Cost by disparity at %d,%d on level %d after %d iterations</text>\n",
        MARGIN + PLOT_WIDTH + LEGEND_WIDTH, 2 * MARGIN + PLOT_HEIGHT, MARGIN, MARGIN / 2,
        job->point.x, job->point.y, job->point.level, found->iteration);
    draw_axes(&p);
    draw_curve(&p, "belief", "black", found->belief);
    draw_curve(&p, "data", "#009e73", found->data);
    for (int side = 0; side < TXE_SIDE_COUNT; side++)
        draw_curve(&p, side_names[side], colours[side], found->received[side]);
    fputs("</svg>\n", file);
}

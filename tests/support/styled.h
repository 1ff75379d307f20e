/* A style's picture by each way that there is. All are premultiplied, with the same window. */
#ifndef TEST_STYLED_H
#define TEST_STYLED_H

#include "rig.h"

#include <sepglow/style.h>

/* These live until the test ends. */
sepglow_style *parsed(const char *text);
sepglow_stack *new_stack(void);
sepglow_stack *stacked(const sepglow_style *style, const sepglow_sprite *sprite);

enum { BUILT_IN_COUNT = 10 };
const char *built_in_name(int index);

/* Followed by the lines of `more`, which may hold options of the whole picture. */
sepglow_style *built_in(const char *name, const char *more);

float number_of(const sepglow_style *style, const char *option);
void set_option(sepglow_style *style, size_t layer, const char *name, const char *value);

/* A disc that is glass on one side, in colours that vary. */
picture glassy_disc(void);

/* The window is the style's bounds for a sprite of this size, and so many pixels more all round. */
enum { STYLED_PAD = 2 };
sepglow_rect window_of(const sepglow_style *style, int width, int height);

picture on_cpu(const sepglow_style *style, picture source);
picture of_mask(const sepglow_style *style, const sepglow_mask *mask, picture source);
picture by_baking(const sepglow_style *style, picture source);
picture by_flattening(const sepglow_style *style, sepglow_stack *stack, picture source);
picture by_drawing(const sepglow_style *style, sepglow_stack *stack, picture source);

/* At the style's scale, in that window. */
sepglow_stack_item stack_item(const sepglow_style *style, sepglow_stack *stack, picture source);

/* Prepares and draws them. */
picture draw_stacks(const sepglow_stack_item *items, size_t count, int width, int height);

/*
 * The two doors agree within the sum of their bounds. Those of a rim let an edge lie a part of a
 * pixel off, so each value must be near those of the CPU's pixels around it, and the mean small.
 */
#define ASSERT_AGREE(gpu, cpu, what) assert_agree(gpu, cpu, what, __LINE__)
void assert_agree(picture gpu, picture cpu, const char *what, int line);

#define ASSERT_PIXEL(picture, x, y, rgba, slack)                                                   \
    assert_pixel(pixel(picture, x, y), rgba, slack, __LINE__)
void assert_pixel(const uint8_t *found, uint32_t rgba, int slack, int line);

#endif

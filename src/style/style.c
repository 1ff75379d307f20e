/* Making, changing and reading a style. */
#include "style/style.h"

#include "style/text.h"

#include <stdlib.h>
#include <string.h>

ASSERT_ENDS_WITH(sepglow_style_option, reserved);

/* ---- Options ---- */

static size_t home_layer(size_t layer, const struct style_option *option)
{
    return option->in_layer || option->type.kind == VALUE_LAYER ? layer : 0;
}

int32_t where_given(const sepglow_style *style, size_t layer, const struct style_option *option)
{
    return style->options[home_layer(layer, option)].given[style_option_index(option)];
}

void mark_given(sepglow_style *style, size_t layer, const struct style_option *option,
                int32_t where)
{
    style->options[home_layer(layer, option)].given[style_option_index(option)] = where;
}

bool style_has(const sepglow_style *style, size_t layer, const char *name)
{
    return where_given(style, layer, find_style_option(name, NULL)) != NOT_GIVEN;
}

const void *option_value(const sepglow_style *style, size_t layer,
                         const struct style_option *option)
{
    const void *values =
        option->in_layer ? (const void *)&style->options[layer].values : &style->picture;
    return (const char *)values + option->offset;
}

sepglow_status add_style_layer(sepglow_style *style, sepglow_error *error)
{
    if (style->layer_count == SEPGLOW_MAX_LAYERS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "too many --layer: the limit is %d layers",
                    SEPGLOW_MAX_LAYERS);
    size_t count = style->layer_count + 1;
    struct style_layer *layers = realloc(style->layers, count * sizeof *layers);
    if (!layers)
        return NO_MEMORY(error);
    style->layers = layers;
    struct layer_options *options = realloc(style->options, count * sizeof *options);
    if (!options)
        return NO_MEMORY(error);
    style->options = options;
    memset(&options[count - 1], 0, sizeof *options);
    default_layer_values(&options[count - 1].values);
    style->layer_count = count;
    return SEPGLOW_OK;
}

void take_back_option(sepglow_style *style, size_t layer, const struct style_option *option)
{
    struct layer_values of_layer;
    struct picture_values of_picture;
    default_layer_values(&of_layer);
    default_picture_values(&of_picture);
    const void *defaults = option->in_layer ? (const void *)&of_layer : &of_picture;
    memcpy((void *)option_value(style, layer, option), (const char *)defaults + option->offset,
           value_size(&option->type));
    mark_given(style, layer, option, NOT_GIVEN);
}

/* ---- The public calls ---- */

/* Sets *copy to plain text that ends in a NUL, for the caller to free. */
static sepglow_status copy_style_text(const char *text, size_t length, char **copy,
                                      sepglow_error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (length > SEPGLOW_MAX_STYLE_BYTES)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "the style is past the limit of %d KiB",
                    SEPGLOW_MAX_STYLE_BYTES / 1024);
    if (length > 0 && text[length - 1] == '\0') /* the sizeof of a string */
        length--;
    if (memchr(text, '\0', length))
        return INVALID(error, "a style must be plain text, saved as UTF-8 and not UTF-16");
    size_t skipped = length >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    *copy = calloc(length + 1, 1);
    if (!*copy)
        return NO_MEMORY(error);
    memcpy(*copy, text + skipped, length - skipped);
    make_text_plain(*copy);
    return SEPGLOW_OK;
}

sepglow_status sepglow_style_parse(const char *text, size_t length, sepglow_style **style,
                                   sepglow_error *error)
{
    if (!style)
        return INVALID(error, "style is NULL");
    *style = NULL;
    if (!text && length > 0)
        return INVALID(error, "text is NULL");
    char *copy = NULL;
    TRY(copy_style_text(text ? text : "", length, &copy, error));

    sepglow_style *made = calloc(1, sizeof *made);
    sepglow_status status = made ? add_style_layer(made, error) : NO_MEMORY(error);
    if (status == SEPGLOW_OK) {
        default_picture_values(&made->picture);
        made->unit = 1;
        status = read_style_lines(made, copy, error);
    }
    free(copy);
    if (status == SEPGLOW_OK)
        *style = made;
    else
        sepglow_style_destroy(made);
    return status;
}

void sepglow_style_destroy(sepglow_style *style)
{
    if (!style)
        return;
    free(style->options);
    free(style->layers);
    free(style);
}

sepglow_status check_layer_index(const sepglow_style *style, size_t layer, sepglow_error *error)
{
    if (layer < style->layer_count)
        return SEPGLOW_OK;
    return INVALID(error, "layer is %zu, but the style's last is %zu", layer,
                   style->layer_count - 1);
}

static sepglow_status find_option_in(const sepglow_style *style, size_t layer, const char *name,
                                     const struct style_option **option, sepglow_error *error)
{
    if (!style || !name)
        return INVALID(error, "%s is NULL", style ? "name" : "style");
    *option = find_style_option(name, error);
    if (!*option)
        return SEPGLOW_ERROR_INVALID;
    return (*option)->in_layer ? check_layer_index(style, layer, error) : SEPGLOW_OK;
}

sepglow_status sepglow_style_set(sepglow_style *style, size_t layer, const char *name,
                                 const char *value, sepglow_error *error)
{
    const struct style_option *option = NULL;
    char *copy = NULL;
    TRY(find_option_in(style, layer, name, &option, error));
    TRY(copy_style_text(value ? value : "", value ? strlen(value) : 0, &copy, error));
    sepglow_status status = give_option(style, layer, option, copy, GIVEN_BY_CALL, error);
    free(copy);
    resolve_style(style);
    return status;
}

sepglow_status sepglow_style_set_numbers(sepglow_style *style, size_t layer, const char *name,
                                         const float *numbers, size_t count, sepglow_error *error)
{
    const struct style_option *option = NULL;
    TRY(find_option_in(style, layer, name, &option, error));
    TRY(store_numbers(&option->type, option->name, numbers, count,
                      (void *)option_value(style, layer, option), error));
    mark_given(style, layer, option, GIVEN_BY_CALL);
    resolve_style(style);
    return SEPGLOW_OK;
}

sepglow_status sepglow_style_unset(sepglow_style *style, size_t layer, const char *name,
                                   sepglow_error *error)
{
    const struct style_option *option = NULL;
    TRY(find_option_in(style, layer, name, &option, error));
    if (option->type.kind == VALUE_LAYER)
        return INVALID(error, "a layer cannot be taken away");
    take_back_option(style, layer, option);
    resolve_style(style);
    return SEPGLOW_OK;
}

sepglow_status sepglow_style_get(const sepglow_style *style, size_t layer, const char *name,
                                 sepglow_style_option *theirs, size_t size, sepglow_error *error)
{
    const struct style_option *option = NULL;
    TRY(find_option_in(style, layer, name, &option, error));
    if (!theirs)
        return INVALID(error, "option is NULL");
    bool starts_layer = option->type.kind == VALUE_LAYER;
    sepglow_style_option found = {.is_set = starts_layer
                                                ? style->layer_count > 1
                                                : where_given(style, layer, option) != NOT_GIVEN,
                                  .name = option->name,
                                  .is_switch = starts_layer || option->type.kind == VALUE_SWITCH,
                                  .in_layer = option->in_layer,
                                  .count = (uint32_t)value_count(&option->type)};
    for (size_t i = 0; i < found.count; i++)
        found.numbers[i] = value_number(&option->type, option_value(style, layer, option), i);
    export_struct(theirs, size, &found, sizeof found);
    return SEPGLOW_OK;
}

sepglow_status sepglow_style_get_ramp(const sepglow_style *style, size_t layer, const char *name,
                                      sepglow_ramp *ramp, size_t size, sepglow_error *error)
{
    const struct style_option *option = NULL;
    TRY(find_option_in(style, layer, name, &option, error));
    if (option->type.kind != VALUE_RAMP)
        return INVALID(error, "--%s is not a ramp: use sepglow_style_get()", option->name);
    if (!ramp)
        return INVALID(error, "ramp is NULL");
    export_struct(ramp, size, option_value(style, layer, option), sizeof *ramp);
    return SEPGLOW_OK;
}

sepglow_status check_style(const sepglow_style *style, sepglow_error *error)
{
    if (!style)
        return INVALID(error, "style is NULL");
    return style->status == SEPGLOW_OK ? SEPGLOW_OK
                                       : FAIL(error, style->status, "%s", style->fault.message);
}

size_t sepglow_style_layer_count(const sepglow_style *style)
{
    return style ? style->layer_count : 0;
}

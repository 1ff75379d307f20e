#include "forms.h"

static float form_start(const struct lowered *lowered, enum length_kind kind)
{
    float start = 0;
    for (int c = 0; c < lowered->count; c++)
        start = MAX(start, lowered->chains[c].form_starts[kind]);
    return start * (1 - 1e-6f);
}

static bool advance_forms(struct forms *f, const struct lowered *last)
{
    f->next_dilation = MAX(f->next_dilation, form_start(last, DILATION_LENGTH));
    f->scales[BLUR_LENGTH] *= form_start(last, BLUR_LENGTH);
    if (f->scales[BLUR_LENGTH] > 1e-3f)
        return true;
    f->scales[BLUR_LENGTH] = 1;
    f->scales[DILATION_LENGTH] *= f->next_dilation;
    f->next_dilation = 0;
    if (f->scales[DILATION_LENGTH] > 1e-3f)
        return true;
    f->scales[DILATION_LENGTH] = 1;
    f->unspread = !f->unspread;
    return f->unspread && f->batch->recipe.glow && f->batch->recipe.glow_spread != 0;
}

bool next_form(struct forms *f)
{
    sepglow_context *context = f->batch->context;
    if (!f->started)
        f->scales[BLUR_LENGTH] = f->scales[DILATION_LENGTH] = 1;
    else if (!advance_forms(f, &context->lowered))
        return false;
    f->started = true;
    sepglow_recipe recipe = shorten_recipe(f->batch->recipe, f->scales, f->unspread);
    lower_recipe(&context->lowered, &recipe, context->runner.gl.highp);
    return true;
}

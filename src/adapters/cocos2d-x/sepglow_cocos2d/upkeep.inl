/* SPDX-License-Identifier: MIT */

/* Warms the context up, and gives its memory back. */

bool compileFor(const Style &style, Texture2D *texture)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = sprite.texture_width = sprite.texture_height = sprite.width = sprite.height =
        1;
    sepglow_sprite captured = sprite;
    Capture::describe(captured);
    sprite.premultiplied = !texture || texture->hasPremultipliedAlpha();
    sprite.filter = texture ? filterOf(texture) : uint32_t{SEPGLOW_FILTER_LINEAR};
    sepglow_recipe none;
    sepglow_recipe_init(&none, sizeof none);
    sepglow_error error;
    bool ok = gpu.get(&error) &&
              !sepglow_style_warm_up(gpu.context, style.get(), &sprite, &error) &&
              !sepglow_style_warm_up(gpu.context, style.get(), nullptr, &error) &&
              !sepglow_warm_up(gpu.context, &none, nullptr, &captured, &error);
    return ok || fail(error.message);
}

void sweep(unsigned framesOfStacks, unsigned framesOfScratch)
{
    forgetFrames([=](int64_t, const std::shared_ptr<Stack> &stack) {
        return stack.use_count() == 1 && getFrameNumber() - stack->lastShown >= framesOfStacks;
    });
    Capture::sweep(framesOfScratch);
    if (gpu.needsTrim && getFrameNumber() - gpu.lastChange >= framesOfScratch) {
        sepglow_trim(gpu.context);
        gpu.needsTrim = false;
    }
}

/* Memory is given back once it has been idle for a while, so that play does not thrash it. */
void tidy()
{
    const unsigned second = 60;
    if (getFrameNumber() % (second / 2) == 0)
        sweep(10 * second, second);
}

void sweepAll()
{
    gpu.needsTrim = true;
    sweep(0, 0);
}

void endContext(bool lost)
{
    gpu.end(lost);
    Batches::get().endContext();
    Capture::endContext();
    sweepAll();
}

sepglow_stats readStats()
{
    sepglow_stats stats = {};
    if (gpu.context)
        sepglow_get_stats(gpu.context, &stats, sizeof stats);
    return stats;
}

/* SPDX-License-Identifier: MIT */

/* What a Look holds: one node's own options, and what follows from them. */

/* Seconds of play. It stands still while the Director is paused. */
double playTime = 0;

/* The fields of a paint that are options of a style. */
const struct PaintOption {
    const char *name;
    size_t offset, count;
} paintOptions[] = {
    {"foreground", offsetof(sepglow_paint, foreground), 4},
    {"flash", offsetof(sepglow_paint, flash), 4},
    {"glow-color", offsetof(sepglow_paint, glow_color), 4},
    {"glow-strength", offsetof(sepglow_paint, glow_strength), 1},
    {"glow-additive", offsetof(sepglow_paint, glow_additive), 1},
    {"glow-offset", offsetof(sepglow_paint, glow_offset_x), 2},
    {"stroke-color", offsetof(sepglow_paint, stroke_color), 4},
    {"inner-glow-color", offsetof(sepglow_paint, inner_glow_color), 4},
    {"inner-glow-strength", offsetof(sepglow_paint, inner_glow_strength), 1},
    {"bevel-angle", offsetof(sepglow_paint, bevel_angle), 1},
    {"bevel-depth", offsetof(sepglow_paint, bevel_depth), 1},
    {"bevel-light-color", offsetof(sepglow_paint, bevel_light_color), 4},
    {"bevel-shade-color", offsetof(sepglow_paint, bevel_shade_color), 4},
};

/* A paint that getPaint() has handed out. */
struct LentPaint {
    sepglow_paint paint, applied;
    Style source; /* its ramps point into this */
    bool replacesLayer = false;
};

struct Settings {
    RefPtr<Effect> effect;
    std::shared_ptr<Bakes> bakes;
    Style style;                         /* that of `bakes`, until this node changes it */
    unsigned version = 0, refreshes = 0; /* these count changes of the style, and refresh() */
    float strength = 1, intensity = 1, phase = 0;
    bool cached = false;
    std::map<size_t, LentPaint> paints;

    /* Read from the style. */
    float reach = 0; /* in pixels of the art */
    bool breathes = false, showsSprite = true;
    float period = 0, lowest = 0;
    uint32_t curve = 0;

    static Settings &of(Look &look)
    {
        return *look._settings;
    }

    void start(const std::shared_ptr<Bakes> &shared)
    {
        bakes = shared;
        style = shared ? shared->style : nullptr;
        readStyle();
        lendPaints();
    }

    /* Makes a change to this node's own copy of the style. */
    bool change(const std::function<sepglow_status(sepglow_style *, sepglow_error *)> &call)
    {
        if (!style)
            return refuse("the node has no effect to change");
        if (style.use_count() > 1)
            style = copyStyle(style);
        sepglow_error error;
        if (call(style.get(), &error))
            return refuse(error.message);
        readStyle();
        return true;
    }

    void lendPaint(size_t layer)
    {
        LentPaint &lent = paints[layer];
        lent.source = style;
        lent.replacesLayer = false;
        sepglow_paint_init(&lent.paint, sizeof lent.paint);
        sepglow_style_get_layer(style.get(), layer, nullptr, &lent.paint, nullptr, nullptr);
        std::memcpy(&lent.applied, &lent.paint, sizeof lent.paint);
    }

    void lendPaints()
    {
        for (auto &entry : paints)
            lendPaint(entry.first);
    }

    void applyPaints()
    {
        for (auto &entry : paints)
            if (entry.first < sepglow_style_layer_count(style.get()))
                applyPaint(entry.first, entry.second);
    }

    float getBreath() const
    {
        return intensity *
               (breathes ? sepglow_breathe(playTime + phase, period, curve, lowest, 1) : 1);
    }

    /* Logs a reason once, and not in every frame. */
    bool refuse(const char *reason)
    {
        if (_refusal != reason)
            fail(_refusal = reason);
        return false;
    }

  private:
    void readStyle()
    {
        version++;
        sepglow_rect box = {};
        sepglow_style_bounds(style.get(), 1, 1, &box, nullptr);
        float scale = std::max(getNumber(style, "scale"), 1.0F);
        reach = std::max(rectOf(box).getMaxX(), rectOf(box).getMaxY()) / scale - 1;
        reach =
            std::max({0.0F, reach, -rectOf(box).getMinX() / scale, -rectOf(box).getMinY() / scale});
        breathes = getNumber(style, "breathe") != 0;
        showsSprite = getNumber(style, "sprite") == 0;
        period = getNumber(style, "period");
        lowest = getNumber(style, "breathe-min");
        curve = static_cast<uint32_t>(getNumber(style, "breathe-curve"));
    }

    /* Options keep a style's own defaults, and so its bakes. Any other field replaces the layer. */
    void applyPaint(size_t layer, LentPaint &lent)
    {
        for (const auto &option : paintOptions) {
            auto now =
                reinterpret_cast<float *>(reinterpret_cast<char *>(&lent.paint) + option.offset);
            char *before = reinterpret_cast<char *>(&lent.applied) + option.offset;
            if (!std::memcmp(now, before, option.count * sizeof *now))
                continue;
            std::memcpy(before, now, option.count * sizeof *now);
            change([&](sepglow_style *own, sepglow_error *error) {
                return sepglow_style_set_numbers(own, layer, option.name, now, option.count, error);
            });
        }
        /* From then on it is done in each frame, since the game may change a ramp in place. */
        lent.replacesLayer |= std::memcmp(&lent.paint, &lent.applied, sizeof lent.paint) != 0;
        if (!lent.replacesLayer)
            return;
        change([&](sepglow_style *own, sepglow_error *error) {
            sepglow_recipe recipe;
            float level;
            sepglow_recipe_init(&recipe, sizeof recipe);
            sepglow_status status =
                sepglow_style_get_layer(lent.source.get(), layer, &recipe, nullptr, &level, error);
            return status ? status
                          : sepglow_style_set_layer(own, layer, &recipe, &lent.paint, level, error);
        });
    }

    std::string _refusal;
};

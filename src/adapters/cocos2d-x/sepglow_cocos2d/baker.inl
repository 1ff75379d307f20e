/* SPDX-License-Identifier: MIT */

/* What the two ways to bake a node have in common. */

/* After a bake that returns true, a painter draws `stack` in `style`, unless it is culled. */
class Baker
{
  public:
    std::shared_ptr<Stack> stack;
    Style style; /* the node's, with its colour and its resolution in it */
    Mat4 place;  /* from the stack's pixels, y down, to the node's space */
    bool isCulled = false;

    explicit Baker(Settings &settings) : _settings(settings)
    {
    }

  protected:
    /* With a resolution of 0, the style keeps its own. */
    void updateStyle(const Color3B &foreground, int resolution)
    {
        if (style && _version == _settings.version && _foreground == foreground &&
            _resolution == resolution)
            return;
        _version = _settings.version;
        _foreground = foreground;
        _resolution = resolution;
        _needsCheck = true;
        style = _settings.style ? _settings.style : parseStyle("sprite show");
        if (foreground == Color3B::WHITE && !resolution)
            return;
        style = copyStyle(style);
        const Color4F color(foreground);
        sepglow_style_option own = getOption(style, "foreground");
        const float mixed[] = {own.numbers[0] * color.r, own.numbers[1] * color.g,
                               own.numbers[2] * color.b, own.numbers[3]};
        sepglow_style_set_numbers(style.get(), 0, "foreground", mixed, 4, nullptr);
        const float scale = static_cast<float>(resolution);
        if (resolution)
            sepglow_style_set_numbers(style.get(), 0, "scale", &scale, 1, nullptr);
    }

    /* Whether a change of the style has left the stack behind. */
    bool needsOtherFields()
    {
        const bool needs = _needsCheck && (stack->failed || !stack->takes(style));
        _needsCheck = false;
        return needs;
    }

    /* Sets `isCulled` for a rectangle of the node's, and returns it. */
    bool cull(const Rect &box, const Mat4 &transform)
    {
        const float reach = _settings.reach / CC_CONTENT_SCALE_FACTOR();
        Mat4 corner = transform;
        corner.translate(box.origin.x - reach, box.origin.y - reach, 0);
        isCulled = box.size.width <= 0 || box.size.height <= 0 ||
                   (CC_USE_CULLING && Camera::getVisitingCamera() &&
                    !getRenderer()->checkVisibility(corner, box.size + Size(2 * reach, 2 * reach)));
        return isCulled;
    }

    bool isUsable()
    {
        return !stack->failed || _settings.refuse(stack->error.message);
    }

    Settings &_settings;
    unsigned _refreshes = 0;
    int _resolution = 0;
    bool _needsCheck = false;

  private:
    unsigned _version = 0;
    Color3B _foreground;
};

/* SPDX-License-Identifier: MIT */

/* With no GL, a node draws with no effect. painter.inl describes these calls. */

class Painter
{
  public:
    explicit Painter(Settings &settings) : _settings(settings)
    {
    }
    static Painter &of(Look &look)
    {
        return *look._painter;
    }

    void drawSprite(Sprite *, const Mat4 &, uint32_t, bool, const std::function<void()> &plain)
    {
        refuse();
        plain();
    }
    void drawTree(Node *, const Mat4 &parentTransform, uint32_t parentFlags, const Visit &plain)
    {
        refuse();
        plain(parentTransform, parentFlags);
    }
    void reset()
    {
    }

    static bool warmUp(const Style &, Texture2D *)
    {
        return true;
    }
    static void startScene()
    {
    }
    static void endScene()
    {
    }
    static void tidy()
    {
    }
    static void trim()
    {
    }
    static void endContext(bool)
    {
    }
    static sepglow_stats getStats()
    {
        return {};
    }

  private:
    void refuse()
    {
        if (_settings.style)
            _settings.refuse("an effect on a node needs OpenGL; with Metal, use baked frames");
    }

    Settings &_settings;
};

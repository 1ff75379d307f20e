/* SPDX-License-Identifier: MIT */

/* With no GL, a node draws with no effect. These stand for the calls of the parts for GL. */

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

  private:
    void refuse()
    {
        if (_settings.style)
            _settings.refuse("an effect on a node needs OpenGL; with Metal, use baked frames");
    }

    Settings &_settings;
};

bool compileFor(const Style &, Texture2D *)
{
    return true;
}

sepglow_stats readStats()
{
    return {};
}

void startScene()
{
}

void endScene()
{
}

void tidy()
{
}

void sweepAll()
{
}

void endContext(bool)
{
}

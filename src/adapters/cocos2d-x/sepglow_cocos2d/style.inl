/* SPDX-License-Identifier: MIT */

/* Styles, and the bakes that nodes share. */

using Style = std::shared_ptr<sepglow_style>;

Style parseStyle(const std::string &text)
{
    sepglow_style *style = nullptr;
    sepglow_error error;
    if (text.empty())
        fail("the style is empty; was its file found?");
    else if (sepglow_style_parse(text.data(), text.size(), &style, &error))
        fail(error.message);
    for (size_t i = 0; style && sepglow_style_get_warning(style, i, &error); i++)
        log("sepglow: warning: %s", error.message);
    return Style(style, sepglow_style_destroy);
}

/* Empty if memory ran out, which every call of the core then reports. */
Style copyStyle(const Style &style)
{
    sepglow_style *copy;
    sepglow_style_copy(style.get(), 1, &copy, nullptr);
    return Style(copy, sepglow_style_destroy);
}

sepglow_style_option getOption(const Style &style, const char *name)
{
    sepglow_style_option option = {};
    sepglow_style_get(style.get(), 0, name, &option, sizeof option, nullptr);
    return option;
}

float getNumber(const Style &style, const char *name)
{
    return getOption(style, name).numbers[0];
}

bool asksForNearest(const Style &style)
{
    return getNumber(style, "pixel-art") != 0 || getNumber(style, "filter") != 0;
}

struct Stack;

/* A style, with a stack for each frame that sprites have shown in it. */
struct Bakes : std::enable_shared_from_this<Bakes> {
    /* The texture's number, the frame, its untrimmed rectangle, its turn and its kind of alpha. */
    using Key = std::array<int64_t, 11>;

    Style style;
    std::string text; /* empty if a node has changed the style */
    std::map<Key, std::shared_ptr<Stack>> frames;

    explicit Bakes(Style baked, std::string source = "")
        : style(std::move(baked)), text(std::move(source))
    {
        all().insert(this);
    }
    ~Bakes()
    {
        all().erase(this);
    }
    Bakes(const Bakes &) = delete;

    /* Like all that the adapter keeps, it is never destroyed: nodes may outlive main(). */
    static std::unordered_set<Bakes *> &all()
    {
        static auto &list = *new std::unordered_set<Bakes *>;
        return list;
    }
};

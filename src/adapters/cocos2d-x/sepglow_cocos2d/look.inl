/* SPDX-License-Identifier: MIT */

/* The public calls for effects and their settings. */

Effect *Effect::create(const std::string &style)
{
    Stage::start();
    auto same = std::find_if(Bakes::all().begin(), Bakes::all().end(),
                             [&](Bakes *bakes) { return !style.empty() && bakes->text == style; });
    auto bakes = same != Bakes::all().end() ? (*same)->shared_from_this()
                                            : std::make_shared<Bakes>(parseStyle(style), style);
    if (!bakes->style)
        return nullptr;
    auto effect = new Effect;
    effect->autorelease();
    effect->_bakes = bakes;
    return effect;
}

bool Effect::warmUp(Texture2D *texture)
{
    Stage::start();
    return compileFor(_bakes->style, texture);
}

Look::Look() : _settings(new Settings), _painter(new Painter(*_settings))
{
    Stage::start();
}

Look::~Look() = default;

void Look::setEffect(Effect *effect)
{
    _settings->effect = effect;
    _settings->start(effect ? effect->_bakes : nullptr);
    _painter->reset();
}

Effect *Look::getEffect() const
{
    return _settings->effect;
}

bool Look::setOption(const std::string &name, const std::string &value, size_t layer)
{
    _settings->applyPaints();
    const bool ok = _settings->change([&](sepglow_style *style, sepglow_error *error) {
        return sepglow_style_set(style, layer, name.c_str(),
                                 value.empty() ? nullptr : value.c_str(), error);
    });
    _settings->lendPaints();
    return ok;
}

bool Look::setNumbers(const std::string &name, const std::vector<float> &numbers, size_t layer)
{
    _settings->applyPaints();
    const bool ok = _settings->change([&](sepglow_style *style, sepglow_error *error) {
        return sepglow_style_set_numbers(style, layer, name.c_str(), numbers.data(), numbers.size(),
                                         error);
    });
    _settings->lendPaints();
    return ok;
}

sepglow_paint &Look::getPaint(size_t layer)
{
    if (!_settings->paints.count(layer))
        _settings->lendPaint(layer);
    return _settings->paints[layer].paint;
}

/* One item that is not a number would stop the drawing of all its batch. */
static float unitOf(float value)
{
    return value > 0 ? std::min(value, 1.0F) : 0;
}

void Look::setStrength(float strength)
{
    _settings->strength = unitOf(strength);
}

float Look::getStrength() const
{
    return _settings->strength;
}

void Look::setIntensity(float intensity)
{
    _settings->intensity = unitOf(intensity);
}

void Look::setPhase(float seconds)
{
    _settings->phase = seconds;
}

float Look::getReach() const
{
    _settings->applyPaints();
    return _settings->reach / CC_CONTENT_SCALE_FACTOR();
}

void Look::setCached(bool cached)
{
    _settings->cached = cached;
    refresh();
}

void Look::refresh()
{
    _settings->refreshes++;
}

StrengthTo *StrengthTo::create(float seconds, float strength)
{
    auto action = new StrengthTo;
    action->autorelease();
    action->initWithDuration(seconds);
    action->_to = strength;
    return action;
}

StrengthTo *StrengthTo::clone() const
{
    return create(_duration, _to);
}

StrengthTo *StrengthTo::reverse() const
{
    return create(_duration, 1 - _to);
}

void StrengthTo::startWithTarget(Node *target)
{
    ActionInterval::startWithTarget(target);
    if (Look *look = getLook(target))
        _from = look->getStrength();
}

void StrengthTo::update(float time)
{
    if (Look *look = getLook(_target))
        look->setStrength(_from + (_to - _from) * time);
}

void trim()
{
    sweepAll();
}

sepglow_stats getStats()
{
    return readStats();
}

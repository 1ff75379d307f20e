/* SPDX-License-Identifier: MIT */

/* Draws stacks in the engine's order. Neighbours share one command, and so one call of the core. */

const Mat4 &getProjection()
{
    return Director::getInstance()->getMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
}

bool areEqual(const Mat4 &one, const Mat4 &other)
{
    return !std::memcmp(one.m, other.m, sizeof one.m);
}

class Batch
{
  public:
    Batch()
    {
#if SEPGLOW_COCOS_4
        /* 4.0 binds its framebuffer, scissor and stencil only to draw. So it draws no vertices. */
        auto program = backend::Program::getBuiltinProgram(backend::ProgramType::POSITION_COLOR);
        _state.weakAssign(new backend::ProgramState(program));
        _command.getPipelineDescriptor().programState = _state;
        _command.setDrawType(CustomCommand::DrawType::ARRAY);
        _command.createVertexBuffer(sizeof(Vec3), 1, CustomCommand::BufferUsage::STATIC);
        Vec3 unused; /* an unfilled buffer fails an assertion after a lost context */
        _command.updateVertexBuffer(&unused, sizeof unused);
        _command.setVertexDrawInfo(0, 0);
        _command.setAfterCallback([this] { draw(); });
#else
        _command.func = [this] { draw(); };
#endif
    }

    void open(float globalZ, const Mat4 &transform, uint32_t flags, const Mat4 &toWorld)
    {
        _toWorld = toWorld;
        _projection = getProjection();
        _command.init(globalZ, transform, flags);
        getRenderer()->addCommand(&_command);
    }

    bool isOpenFor(float globalZ, uint32_t flags, const Mat4 &toWorld) const
    {
        const Commands &queued = commandsAt(globalZ, flags);
        return !queued.empty() && queued.back() == &_command && !_command.is3D() &&
               _command.getGlobalOrder() == globalZ && areEqual(_toWorld, toWorld) &&
               areEqual(_projection, getProjection());
    }

    void add(const sepglow_stack_item &item, const std::shared_ptr<Stack> &stack,
             const Style &style)
    {
        _entries.push_back({item, stack, style});
    }

    /* Does what needs a framebuffer. The stacks must have been baked by now. */
    void prepare()
    {
        if (_entries.empty() || !_items.empty())
            return;
        for (const Entry &entry : _entries)
            if (!entry.stack->failed && !entry.stack->isLost())
                _items.push_back(entry.item);
        sepglow_error error;
        if (!_items.empty() &&
            sepglow_stack_prepare(gpu.context, _items.data(), _items.size(), &error))
            report(error);
    }

    void clear()
    {
        _entries.clear();
        _items.clear();
    }

  private:
    void draw()
    {
        prepare();
        /* A node in 4.0 takes the projection as it is visited, and in 3.17 as it is drawn. */
        const Mat4 matrix = (SEPGLOW_COCOS_4 ? _projection : getProjection()) * _toWorld;
        sepglow_target target;
        sepglow_target_init(&target, sizeof target);
        std::copy_n(matrix.m, 16, target.matrix);
        sepglow_error error;
        if (!_items.empty() &&
            sepglow_stack_draw(gpu.context, &target, _items.data(), _items.size(), &error))
            report(error);
    }

    void report(const sepglow_error &error)
    {
        if (_reported != error.message)
            fail(_reported = error.message);
    }

    /* A node may be gone, or have changed its style, by the time that its item is drawn. */
    struct Entry {
        sepglow_stack_item item;
        std::shared_ptr<Stack> stack;
        Style style;
    };
    std::vector<Entry> _entries;
    std::vector<sepglow_stack_item> _items;
    Mat4 _toWorld, _projection;
    std::string _reported;
    CustomCommand _command;
#if SEPGLOW_COCOS_4
    RefPtr<backend::ProgramState> _state;
#endif
};

/* The batches that wait for the renderer. They are used again once it has run. */
class Batches
{
  public:
    static Batches &get()
    {
        static auto &batches = *new Batches;
        return batches;
    }

    /* `world` takes the pixels of the baked picture, y down, to the engine's world. */
    void add(sepglow_stack_item item, const std::shared_ptr<Stack> &stack, const Style &style,
             const Mat4 &world, float globalZ, uint32_t flags)
    {
        /* The item carries the flat part of the transform, by which fixed shadows and lights stay
         * put. The batch has the rest, which is the same for all nodes not turned in depth. */
        const float pixels = CC_CONTENT_SCALE_FACTOR();
        const int parts[6] = {0, 1, 4, 5, 12, 13};
        for (int i = 0; i < 6; i++)
            item.transform[i] = world.m[parts[i]] * (i % 2 ? -pixels : pixels);
        const float area =
            item.transform[0] * item.transform[3] - item.transform[1] * item.transform[2];
        if (!std::isnormal(area) || !std::isfinite(item.transform[4] + item.transform[5]))
            return;
        Mat4 toWorld;
        toWorld.m[0] = 1 / pixels;
        toWorld.m[5] = -1 / pixels;
        if (world.m[2] == 0 && world.m[6] == 0) {
            item.z = world.m[14];
        } else {
            for (int i = 0; i < 6; i++)
                toWorld.m[parts[i]] = item.transform[i];
            toWorld = world * toWorld.getInversed();
        }

        if (!_used || !_batches[_used - 1]->isOpenFor(globalZ, flags, toWorld)) {
            if (_used == _batches.size())
                _batches.emplace_back(new Batch);
            _batches[_used++]->open(globalZ, world, flags, toWorld);
            _preparing.queue();
            _clearing.queue();
        }
        item.stack = stack->handle;
        item.style = style.get();
        _batches[_used - 1]->add(item, stack, style);
    }

    void endContext()
    {
        _used = 0;
        _batches.clear();
        _preparing.forget();
        _clearing.forget();
    }

  private:
    /* After all captures, and before the main pass, which a tiling GPU should not break off. */
    Errand _preparing{-FLT_MAX / 2, [this] {
                          for (size_t i = 0; i < _used; i++)
                              _batches[i]->prepare();
                      }};
    Errand _clearing{FLT_MAX, [this] {
                         for (; _used; _used--)
                             _batches[_used - 1]->clear();
                     }};
    std::vector<std::unique_ptr<Batch>> _batches;
    size_t _used = 0;
};

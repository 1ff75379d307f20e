/* SPDX-License-Identifier: MIT */

/* What is done in each frame, and when the Director or its GL context ends. */

/* A node that calls back when it is visited. */
class Cue : public Node
{
  public:
    Cue(int localZ, std::function<void()> call) : _call(std::move(call))
    {
        _setLocalZOrder(localZ);
    }
    void visit(Renderer *, const Mat4 &, uint32_t) override
    {
        _call();
    }
    void onEnter() override
    {
    }

  private:
    std::function<void()> _call;
};

class Stage
{
  public:
    std::unordered_map<Node *, Look *> attached; /* by setEffect() */
    std::unordered_set<EffectSprite *> effectSprites;

    static Stage &get()
    {
        static auto &stage = *new Stage;
        return stage;
    }

    /* Call it before anything that needs the frames' events. A reset Director has no listeners. */
    static Stage &start()
    {
        if (!get()._isListening)
            get().listen();
        if (!hasEvents()) /* as in onEnter() of a scene that a transition brings */
            get().moveCuesTo(Director::getInstance()->getRunningScene());
        return get();
    }

    /* Visits a node that the game draws itself. */
    void visit(Node *node)
    {
        const bool isNested = _hasEntered;
        enter(node);
        const Mat4 transform =
            Director::getInstance()->getMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_MODELVIEW);
        Look *look = findLook(node);
        if (look && node->isVisible())
            StandIn::drawWithEffect(node, *look, transform, Node::FLAGS_TRANSFORM_DIRTY);
        else
            node->visit();
        mendSlices(node);
        if (!isNested)
            leave();
    }

  private:
    Stage() = default;

    /*
     * The scheduler stops while the Director is paused, and events stop during a transition. So
     * each frame is started by whichever of the two is running.
     */
    void listen()
    {
        _isListening = true;
        schedule();
        on(Director::EVENT_BEFORE_DRAW, [this] {
            schedule();
            startFrame();
        });
        /* A change of scene comes after that, and runs code of the game's. */
        on(Director::EVENT_BEFORE_SET_NEXT_SCENE, [this] {
            moveCuesTo(dynamic_cast<TransitionScene *>(
                Director::getInstance()->*&OpenDirector::_nextScene));
        });
        on(Director::EVENT_AFTER_SET_NEXT_SCENE, [this] { startFrame(); });
        on(Director::EVENT_AFTER_VISIT, [this] { moveCuesTo(nullptr); });
        on(EVENT_RENDERER_RECREATED, [] { endContext(true); });
        on(Director::EVENT_RESET, [this] {
            moveCuesTo(nullptr);
            endContext(false);
            _isListening = false;
        });
    }

    void schedule()
    {
        Scheduler *scheduler = Director::getInstance()->getScheduler();
        auto tick = [this](float seconds) {
            playTime += seconds;
            if (!hasEvents())
                startFrame();
        };
        if (!scheduler->isScheduled("sepglow", this))
            scheduler->schedule(tick, this, 0, false, "sepglow");
    }

    static bool hasEvents()
    {
        return Director::getInstance()->getEventDispatcher()->isEnabled();
    }

    void startFrame()
    {
        tidy();
        moveCuesTo(Director::getInstance()->getRunningScene());
    }

    /* Ahead of the game's own listeners. */
    static void on(const std::string &event, const std::function<void()> &call)
    {
        Director::getInstance()->getEventDispatcher()->addEventListenerWithFixedPriority(
            EventListenerCustom::create(event, [call](EventCustom *) { call(); }), INT_MIN);
    }

    /* Stand-ins enter only at the first cue, since the physics step before it calls the game too.
     */
    void moveCuesTo(Scene *scene)
    {
        if (scene == _scene)
            return;
        if (_scene) {
            (_scene.get()->*&OpenNode::_children).eraseObject(&_opening);
            (_scene.get()->*&OpenNode::_children).eraseObject(&_closing);
        }
        _scene = scene;
        if (_scene) {
            (scene->*&OpenNode::_children).insert(0, &_opening);
            (scene->*&OpenNode::_children).pushBack(&_closing);
        }
    }

    static void forEachShownNode(Node *root, const std::function<void(Node *)> &call)
    {
        forEachNode(root, call);
        if (auto transition = dynamic_cast<TransitionScene *>(root)) {
            forEachNode(transition->*&OpenTransition::_inScene, call);
            forEachNode(transition->*&OpenTransition::_outScene, call);
        }
    }

    /* The effect that a stand-in draws for the node. */
    Look *findLook(Node *node) const
    {
        auto found = attached.find(node);
        auto timer = dynamic_cast<ProgressTimer *>(node);
        return found != attached.end() ? found->second
               : timer                 ? getLook(timer->getSprite())
                                       : nullptr;
    }

    /* Returns whether the node is drawn by a visit of its own. */
    static bool isVisited(Node *node, Look *look)
    {
        if (node->getParent() && dynamic_cast<SpriteBatchNode *>(node->getParent()))
            return Settings::of(*look).refuse(
                "a SpriteBatchNode draws its sprites with no effect; give it baked frames");
        return node->getParent() != nullptr;
    }

    void enter(Node *root)
    {
        if (_hasEntered)
            return;
        _hasEntered = true;
        bool hasStrays = false;
        for (const auto &entry : attached) {
            if (isVisited(entry.first, entry.second))
                _cast.add(entry.first, entry.second);
            else
                hasStrays = true;
        }
        for (EffectSprite *sprite : effectSprites)
            hasStrays |= !isVisited(sprite, sprite);
        /* A ProgressTimer is no parent to its sprite, so only a search finds it. */
        if (hasStrays)
            forEachShownNode(root, [this](Node *node) {
                if (Look *look = dynamic_cast<ProgressTimer *>(node) ? findLook(node) : nullptr)
                    _cast.add(node, look);
            });
        _cast.enter();
    }

    void leave()
    {
        _cast.leave();
        _hasEntered = false;
    }

    /* Widgets size their parts as they are visited, and the renderer reads them after that. */
    static void mendSlices(Node *root)
    {
        if (BakedFrame::count)
            forEachShownNode(root, BakedFrame::mend);
    }

    bool _isListening = false, _hasEntered = false;
    RefPtr<Scene> _scene; /* that has the cues */
    Cast _cast;
    Cue _opening{INT_MIN, [this] {
                     startScene();
                     enter(_scene);
                 }};
    Cue _closing{INT_MAX, [this] {
                     endScene();
                     mendSlices(_scene);
                     _leaving.queue(); /* the scene is still going through its list of children */
                 }};
    Errand _leaving{-FLT_MAX, [this] { leave(); }};
};

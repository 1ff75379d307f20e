/* SPDX-License-Identifier: MIT */

/*
 * Draws a node of the game's with its effect, in that node's turn.
 *
 * The engine has no hook into a node's visit. So while the scene is being visited, and only then,
 * the node's parent lists a stand-in before the node and again after it. The first time, the
 * stand-in draws the node and hides it. The second time, it shows the node again.
 */

class StandIn : public Node
{
  public:
    void standFor(Node *node, Look *look)
    {
        showNode();
        _node = node;
        _look = look;
        if (node)
            _setLocalZOrder(node->getLocalZOrder());
    }

    void visit(Renderer *, const Mat4 &parentTransform, uint32_t parentFlags) override
    {
        if (_isHiding)
            return showNode();
        if (!_node->isVisible())
            return;
        drawWithEffect(_node, *_look, parentTransform, parentFlags);
        _node.get()->*&OpenNode::_visible = false;
        _isHiding = true;
    }

    static void drawWithEffect(Node *node, Look &look, const Mat4 &parentTransform,
                               uint32_t parentFlags)
    {
        if (auto sprite = dynamic_cast<Sprite *>(node))
            return drawSprite(sprite, Painter::of(look), parentTransform, parentFlags);
        Painter::of(look).drawTree(node, parentTransform, parentFlags,
                                   [node](const Mat4 &transform, uint32_t flags) {
                                       node->visit(getRenderer(), transform, flags);
                                   });
    }

  private:
    void showNode()
    {
        if (_isHiding)
            _node.get()->*&OpenNode::_visible = true;
        _isHiding = false;
    }

    /* The sprite is visited as usual, and the effect takes the place of its own command. */
    static void drawSprite(Sprite *sprite, Painter &painter, const Mat4 &parentTransform,
                           uint32_t flags)
    {
        const float globalZ = sprite->getGlobalZOrder();
        const size_t start = commandsAt(globalZ, flags).size();
        sprite->visit(getRenderer(), parentTransform, flags);
        if (!(sprite->*&OpenNode::isVisitableByVisitingCamera)())
            return;

        Commands &queued = commandsAt(globalZ, flags);
        const auto first = queued.begin() + static_cast<ptrdiff_t>(start);
        auto own = std::find(first, queued.end(), &(sprite->*&OpenSprite::_trianglesCommand));
        /* If it is missing, the engine has culled the sprite, or a subclass drew something else. */
        const bool isMissing = own == queued.end();
        const bool isCustom = isMissing && sprite->*&OpenSprite::_insideBounds;
        const ptrdiff_t ownCount = isCustom ? queued.end() - first : !isMissing;
        own = isMissing ? first : own;
        const Commands rest(own, queued.end());
        queued.erase(own, queued.end());

        /* The painter may add queues, which moves this one. */
        auto putBack = [&](Commands::const_iterator from, Commands::const_iterator to) {
            Commands &list = commandsAt(globalZ, flags);
            list.insert(list.end(), from, to);
        };
        painter.drawSprite(sprite, sprite->*&OpenNode::_modelViewTransform, flags, isCustom,
                           [&] { putBack(rest.begin(), rest.begin() + ownCount); });
        putBack(rest.begin() + ownCount, rest.end());
    }

    RefPtr<Node> _node;
    Look *_look = nullptr;
    bool _isHiding = false;
};

/* The stand-ins that are in the scene now. */
class Cast
{
  public:
    void add(Node *node, Look *look)
    {
        Node *parent = node->getParent();
        if (!parent || _standInOf.count(node))
            return;
        const size_t index = _standInOf.size();
        if (index == static_cast<size_t>(_standIns.size())) {
            _standIns.pushBack(new StandIn);
            _standIns.back()->release();
        }
        _standIns.at(static_cast<ssize_t>(index))->standFor(node, look);
        _standInOf[node] = _standIns.at(static_cast<ssize_t>(index));
        if (_isParent.insert(parent).second)
            _parents.pushBack(parent);
    }

    void enter()
    {
        for (Node *parent : _parents) {
            parent->sortAllChildren();
            if (auto widget = dynamic_cast<ProtectedNode *>(parent))
                widget->sortAllProtectedChildren();
        }
        rewriteLists([this](Node *child, Vector<Node *> &list) {
            auto found = _standInOf.find(child);
            if (found != _standInOf.end())
                list.pushBack(found->second);
            list.pushBack(child);
            if (found != _standInOf.end())
                list.pushBack(found->second);
        });
    }

    void leave()
    {
        rewriteLists([](Node *child, Vector<Node *> &list) {
            if (!dynamic_cast<StandIn *>(child))
                list.pushBack(child);
        });
        for (auto &entry : _standInOf)
            entry.second->standFor(nullptr, nullptr);
        _standInOf.clear();
        _isParent.clear();
        _parents.clear();
    }

  private:
    void rewriteLists(const std::function<void(Node *, Vector<Node *> &)> &copy)
    {
        for (Node *parent : _parents) {
            for (Vector<Node *> *list : {&(parent->*&OpenNode::_children), partsOf(parent)}) {
                if (!list)
                    continue;
                Vector<Node *> rewritten(list->size());
                for (Node *child : *list)
                    copy(child, rewritten);
                *list = std::move(rewritten);
            }
        }
    }

    Vector<StandIn *> _standIns; /* they are used again in the next frame */
    std::unordered_map<Node *, StandIn *> _standInOf;
    std::unordered_set<Node *> _isParent;
    Vector<Node *> _parents;
};

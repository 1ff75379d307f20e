/* SPDX-License-Identifier: MIT */

/* Bakes frames on the GPU. */

struct NewPage {
    Texture2D *texture;
    RefPtr<Image> image;
    size_t first, count;
};

sepglow_status addPage(void *user, sepglow_atlas *page, size_t first)
{
    RefPtr<Image> image = makeClearImage(*page);
    Texture2D *texture = makePage(image);
    page->texture = nameOf(texture);
    static_cast<std::vector<NewPage> *>(user)->push_back({texture, image, first, page->fitted});
    return SEPGLOW_OK;
}

/* The engine reloads a texture from its Image after a lost context, so that gets the pixels. */
void keepCopy(const NewPage &page)
{
#if CC_ENABLE_CACHE_TEXTURE_DATA
    GLint bound;
    GLuint framebuffer;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           nameOf(page.texture), 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, page.image->getWidth(), page.image->getHeight(), GL_RGBA, GL_UNSIGNED_BYTE,
                 page.image->getData());
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
    glDeleteFramebuffers(1, &framebuffer);
#endif
    (void)page;
}

/* Returns a place for each frame, or none on failure. */
std::vector<Place> fillPages(const Style &style, const std::vector<Art> &frames, uint32_t filter)
{
    std::vector<sepglow_sprite> sprites;
    for (const Art &art : frames)
        sprites.push_back(spriteOf(art));
    const sepglow_atlas settings = pageSettings(filter);
    std::vector<sepglow_atlas_frame> found(frames.size());
    std::vector<NewPage> pages;
    sepglow_error error;
    bool ok = gpu.get(&error) &&
              !sepglow_style_fill_atlas(gpu.context, style.get(), sprites.data(), sprites.size(),
                                        &settings, addPage, &pages, found.data(), &error);
    sepglow_trim(gpu.context);
    std::vector<Place> places;
    if (!ok) {
        fail(error.message);
        return places;
    }
    for (NewPage &page : pages) {
        keepCopy(page);
        finishPage(page.texture, page.image, filter);
        for (size_t i = 0; i < page.count; i++)
            places.push_back({page.texture, found[page.first + i]});
    }
    return places;
}

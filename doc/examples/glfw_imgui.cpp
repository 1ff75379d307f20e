// sepglow with GLFW and Dear ImGui, on a GL 3.3 core profile: an editor for a look, whose preview
// is drawn from ImGui's draw list, and so is clipped and covered like any widget. Escape quits.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <sepglow/sepglow.h>

#include <cmath>
#include <cstdio>

namespace
{

const int side = 128;

struct Editor {
    sepglow_context *context;
    sepglow_mask *mask;
    sepglow_sprite sprite;
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_item item;
    sepglow_error error;
    bool failed;
};

// A ring, so that the effects have an inner edge to follow too.
GLuint make_texture()
{
    static GLubyte pixels[side][side][4];
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            double cover = 12.5 - std::fabs(std::hypot(x - 63.5, y - 63.5) - 50);
            pixels[y][x][0] = 255;
            pixels[y][x][1] = static_cast<GLubyte>(220 - y);
            pixels[y][x][3] = static_cast<GLubyte>(255 * std::fmin(std::fmax(cover, 0), 1));
        }
    }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

bool bake(Editor &e)
{
    return !sepglow_bake(e.context, &e.recipe, &e.sprite, &e.mask, 1, &e.error);
}

bool start(Editor &e)
{
    sepglow_sprite_init(&e.sprite, sizeof e.sprite);
    e.sprite.texture = make_texture();
    e.sprite.texture_width = e.sprite.texture_height = e.sprite.width = e.sprite.height = side;
    sepglow_recipe_init(&e.recipe, sizeof e.recipe);
    e.recipe.glow = e.recipe.stroke = 1;
    e.recipe.glow_radius = 24;
    sepglow_paint_init(&e.paint, sizeof e.paint);
    e.paint.glow_color = {0.2f, 1, 0.6f, 1};
    e.paint.stroke_color = {1, 1, 1, 1};
    sepglow_item_init(&e.item, sizeof e.item);
    e.item.paint = &e.paint;

    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = [](void *, const char *name) { return glfwGetProcAddress(name); };
    return !sepglow_create(&desc, &e.context, &e.error) &&
           !sepglow_mask_create(e.context, &e.mask, &e.error) && bake(e);
}

// Called while ImGui renders. sepglow puts the GL state back, so ImGui needs no reset afterwards.
void draw_preview(const ImDrawList *, const ImDrawCmd *command)
{
    Editor &e = *static_cast<Editor *>(command->UserCallbackData);
    ImVec2 size = ImGui::GetIO().DisplaySize, scale = ImGui::GetIO().DisplayFramebufferScale;
    ImVec4 clip = command->ClipRect; // which ImGui applies only to its own drawing
    glScissor(int(clip.x * scale.x), int((size.y - clip.w) * scale.y),
              int((clip.z - clip.x) * scale.x), int((clip.w - clip.y) * scale.y));

    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, int(size.x), int(size.y), SEPGLOW_ORIGIN_WINDOW);
    target.viewport = {}; // keeps ImGui's, which is larger on a high-density screen
    e.item.mask = e.mask;
    e.failed |= sepglow_draw(e.context, &target, &e.item, 1, &e.error) != SEPGLOW_OK;
}

void show_windows(Editor &e)
{
    ImGui::SetNextWindowPos({10, 10}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({300, 340}, ImGuiCond_Once);
    ImGui::Begin("Look");
    // A change to the recipe needs a bake, and one to the paint does not.
    ImGuiSliderFlags clamp = ImGuiSliderFlags_AlwaysClamp;
    bool changed = ImGui::SliderFloat("glow radius", &e.recipe.glow_radius, 0, 200, "%.1f", clamp);
    changed |= ImGui::SliderFloat("stroke width", &e.recipe.stroke_width, 0, 20, "%.1f", clamp);
    ImGui::SliderFloat("strength", &e.paint.glow_strength, 0, 8, "%.2f", clamp);
    ImGui::ColorEdit4("glow", &e.paint.glow_color.r, ImGuiColorEditFlags_NoInputs);
    ImGui::ColorEdit4("stroke", &e.paint.stroke_color.r, ImGuiColorEditFlags_NoInputs);
    ImGui::End();
    e.failed |= changed && !bake(e);

    ImGui::SetNextWindowPos({340, 60}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({240, 240}, ImGuiCond_Once);
    if (ImGui::Begin("Preview")) {
        ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
        e.item.transform[4] = std::round(corner.x + (size.x - side) / 2);
        e.item.transform[5] = std::round(corner.y + (size.y - side) / 2);
        ImGui::GetWindowDrawList()->AddCallback(draw_preview, &e);
        ImGui::TextUnformatted("Text goes on top");
    }
    ImGui::End();
}

} // namespace

int main()
{
    glfwSetErrorCallback([](int, const char *message) { std::fprintf(stderr, "%s\n", message); });
    if (!glfwInit())
        return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(640, 360, "sepglow in Dear ImGui", nullptr, nullptr);
    if (!window)
        return 1;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init("#version 150");

    Editor editor = {};
    editor.failed = !start(editor);
    while (!editor.failed && !glfwWindowShouldClose(window) &&
           glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        glfwPollEvents();
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        show_windows(editor);
        ImGui::Render();
        glClearColor(0.2f, 0.2f, 0.4f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }
    if (editor.failed)
        std::fprintf(stderr, "%s\n", editor.error.message);

    sepglow_destroy(editor.context);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
    return editor.failed;
}

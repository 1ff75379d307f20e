/* BMFont as XML: every element is a record. */
#include "cli/atlas/font.h"
#include "cli/atlas/xml.h"

static void *next(void *record)
{
    xmlNode *found = xmlFirstElementChild(record);
    for (xmlNode *node = record; !found && node->type == XML_ELEMENT_NODE; node = node->parent)
        found = xmlNextElementSibling(node);
    return found;
}

static bool has_tag(void *record, const char *tag)
{
    return is_element(record, tag);
}

static const char *get(atlas *a, void *record, const char *key)
{
    return attribute(a, record, key);
}

static void set(atlas *a, void *record, const char *key, const char *text)
{
    (void)a;
    set_attribute(record, key, text);
}

static void *repeat(atlas *a, void *record)
{
    enum { WITHOUT_CHILDREN = 2 };
    return insert_after(record, xmlDocCopyNode(record, a->document, WITHOUT_CHILDREN));
}

static const font_syntax syntax = {next, has_tag, get, set, repeat};

void read_font_xml(atlas *a, xmlNode *root)
{
    read_font(a, &syntax, root);
}

void write_font_xml(atlas *a, xmlNode *root)
{
    write_font(a, &syntax, root);
}
